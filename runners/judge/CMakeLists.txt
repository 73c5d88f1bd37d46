pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)

unwindcheck_library(judge
  SOURCES verdict.cpp judge.cpp sample_set.cpp failures.cpp finding_id.cpp tally.cpp shell_words.cpp
          selection.cpp order_trial.cpp replay.cpp engine.cpp examination.cpp host_comparison.cpp subset.cpp baseline.cpp baseline_parser.cpp gate.cpp baseline_store.cpp
          results.cpp shards.cpp signal_note.cpp mix_up.cpp mix_up_search.cpp
  LINK unwindcheck_backend_client unwindcheck_cfi unwindcheck_recording unwindcheck_process
       PkgConfig::tomlplusplus PkgConfig::xxhash)
unwindcheck_test(judge
  SOURCES judge_test.cpp notation_test.cpp baseline_test.cpp gate_test.cpp signal_note_test.cpp
  LINK unwindcheck_judge)
if(BUILD_TESTING)
  add_dependencies(judge_test unwindcheck backends)
  include(gate_tests.cmake)
  add_subdirectory(miswiring)
endif()
