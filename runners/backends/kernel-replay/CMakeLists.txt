unwindcheck_library(kernel_answers SOURCES answers.cpp LINK unwindcheck_sample PkgConfig::xxhash)

# One program serves both: a file of answers says whose they are.
unwindcheck_backend(kernel-bpf TIER system SOURCES main.cpp LINK unwindcheck_kernel_answers)
unwindcheck_offer(kernel-perf TIER system COMMAND "${UNWINDCHECK_LIB_DIR}/backends/kernel-bpf/any")
