unwindcheck_library(formats SOURCES output_folder.cpp perf_data.cpp perf_header.cpp perf_images.cpp perf_registers.cpp
                    LINK unwindcheck_recording unwindcheck_process)
unwindcheck_test(formats SOURCES output_folder_test.cpp perf_data_test.cpp LINK unwindcheck_formats)
add_subdirectory(core)
