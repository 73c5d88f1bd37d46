# Run with -P. Fails unless TOOL finds a million samples in the full tier, and nothing new in them.
execute_process(COMMAND "${TOOL}" check --tier full --backend reference
                OUTPUT_VARIABLE report ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "," "" report "${report}")
string(REGEX MATCH "\nsamples([ 0-9]+)\n" row "${report}")
string(REGEX REPLACE " +" "+" sum "0${CMAKE_MATCH_1}")
math(EXPR samples "${sum}")
if(samples LESS 1000000)
  message(FATAL_ERROR "The full tier has ${samples} samples; it must have a million")
endif()
