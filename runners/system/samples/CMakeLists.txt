unwindcheck_library(real_samples SOURCES perf_records.cpp real_recording.cpp stepped_run.cpp trials.cpp
                    LINK unwindcheck_core_file unwindcheck_guest unwindcheck_kernel_answers unwindcheck_trace)

unwindcheck_test(real_samples SOURCES export_test.cpp LINK unwindcheck_real_samples)
if(BUILD_TESTING)
  add_dependencies(real_samples_test system-tier)
endif()
