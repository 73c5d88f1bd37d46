function(add_inventory_test name directory expected)
  add_test(NAME cases.${name}
           COMMAND "${CMAKE_COMMAND}" "-DDIRECTORY=${directory}" "-DEXPECTED=${expected}"
                   -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compare_inventory.cmake")
  set_tests_properties(cases.${name} PROPERTIES LABELS cases ${ARGN})
endfunction()

get_directory_property(expected freestanding_recordings)
add_inventory_test(committed_recordings_match_cases "${PROJECT_SOURCE_DIR}/golden/recordings" "${expected}")

set(fixture "${CMAKE_CURRENT_BINARY_DIR}/inventory-fixture")
file(WRITE "${fixture}/family/kept.ucr" "")
file(WRITE "${fixture}/family/old.ucr" "")
add_inventory_test(inventory_names_a_missing_recording "${fixture}" "family/kept.ucr;family/old.ucr;family/new.ucr"
                   PASS_REGULAR_EXPRESSION "Error.*are missing.*family/new.ucr" FAIL_REGULAR_EXPRESSION "kept")
add_inventory_test(inventory_names_an_orphan "${fixture}" "family/kept.ucr"
                   PASS_REGULAR_EXPRESSION "Error.*have no case.*family/old.ucr" FAIL_REGULAR_EXPRESSION "kept")

# Each case checks its own result and exits with 0.
get_directory_property(programs case_programs)
foreach(program IN LISTS programs)
  cmake_path(RELATIVE_PATH program BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE name)
  string(REGEX MATCH "^[^/]+" arch "${name}")
  get_property(emulator SOURCE "${program}" PROPERTY case_emulator)
  if(NOT emulator)
    unwindcheck_toolchain_setting(emulator ${arch} CMAKE_CROSSCOMPILING_EMULATOR)
  endif()
  add_test(NAME "cases.runs.${name}" COMMAND ${emulator} "${program}")
  cmake_path(GET program PARENT_PATH directory)
  set_tests_properties("cases.runs.${name}" PROPERTIES LABELS cases WORKING_DIRECTORY "${directory}")
endforeach()

function(add_pairs_test name recordings)
  add_test(NAME cases.matrix.${name}
           COMMAND "${CMAKE_COMMAND}" "-DRECORDINGS=${recordings}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_pairs.cmake")
  set_tests_properties(cases.matrix.${name} PROPERTIES LABELS cases ${ARGN})
endfunction()

foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  set(variants ${expected})
  list(FILTER variants INCLUDE REGEX "^compiled/.*@.*\\.${arch}\\.ucr$")
  add_pairs_test(covers_every_pair.${arch} "${variants}")
endforeach()
list(FILTER variants EXCLUDE REGEX "-Os-.*-mold")
add_pairs_test(names_a_missing_pair "${variants}"
               PASS_REGULAR_EXPRESSION "pairs Os with mold" FAIL_REGULAR_EXPRESSION "pairs O2")

add_test(NAME cases.full_tier.records
         COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target recordings-full)
add_test(NAME cases.full_tier.has_a_million_samples
         COMMAND "${CMAKE_COMMAND}" "-DTOOL=$<TARGET_FILE:unwindcheck>" -P "${CMAKE_CURRENT_LIST_DIR}/check_full_tier.cmake")
set_tests_properties(cases.full_tier.records PROPERTIES LABELS slow FIXTURES_SETUP full_tier)
set_tests_properties(cases.full_tier.has_a_million_samples PROPERTIES LABELS slow FIXTURES_REQUIRED full_tier)
