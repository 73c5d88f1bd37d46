unwindcheck_library(real_samples SOURCES perf_records.cpp real_recording.cpp stepped_run.cpp trials.cpp
                    LINK unwindcheck_core_file unwindcheck_guest unwindcheck_kernel_answers unwindcheck_trace)
