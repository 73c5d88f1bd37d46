# Run with -P. Fails unless TOOL finds a million samples in the full tier, and the reference reader can
# follow every table that is right. The baselines are not asked: they are for one release of these packages.
execute_process(COMMAND "${TOOL}" check --tier full --backend reference --json full-tier.json
                OUTPUT_VARIABLE report RESULT_VARIABLE status)
if(NOT status MATCHES "^[01]$")
  message(FATAL_ERROR "The full tier could not be checked")
endif()
file(STRINGS full-tier.json faults REGEX ":unwinder\"")
if(faults)
  message(FATAL_ERROR "The reference reader fails on right tables: ${faults}")
endif()

string(REPLACE "," "" report "${report}")
string(REGEX MATCH "\nsamples([ 0-9]+)\n" row "${report}")
string(REGEX REPLACE " +" "+" sum "0${CMAKE_MATCH_1}")
math(EXPR samples "${sum}")
if(samples LESS 1000000)
  message(FATAL_ERROR "The full tier has ${samples} samples; it must have a million")
endif()
