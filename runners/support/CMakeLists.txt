find_package(Boost REQUIRED COMPONENTS filesystem)

unwindcheck_library(process SOURCES child_process.cpp interrupt.cpp scratch_directory.cpp install_layout.cpp
                    LINK unwindcheck_base Boost::filesystem Threads::Threads)

if(BUILD_TESTING)
  unwindcheck_library(testing SOURCES testing.cpp LINK unwindcheck_process GTest::gmock)
endif()
unwindcheck_test(support SOURCES wire_test.cpp files_test.cpp child_process_test.cpp)
