# The SDK and all that it uses. It needs only fmt, so that it builds for every host.
cmake_path(SET runners NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../")

file(GLOB register_sources CONFIGURE_DEPENDS "${runners}arch/*/registers.cpp")
set(entries "")
foreach(source IN LISTS register_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(APPEND entries " ENTRY(${name})")
endforeach()
file(CONFIGURE OUTPUT generated/arch/folders.hpp CONTENT "#define UNWINDCHECK_EACH_ARCH(ENTRY)${entries}\n")

unwindcheck_library(base SOURCES "${runners}support/files.cpp" LINK fmt::fmt)
unwindcheck_library(arch SOURCES "${runners}arch/arch.cpp" ${register_sources} LINK unwindcheck_base)
target_include_directories(unwindcheck_arch PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/generated>")
unwindcheck_library(sample SOURCES "${runners}recording/sample.cpp" "${runners}recording/sample_codec.cpp"
                    LINK unwindcheck_arch)
unwindcheck_library(backend_protocol SOURCES "${runners}backends/protocol.cpp" LINK unwindcheck_sample)
unwindcheck_library(backend_sdk SOURCES "${runners}backends/sdk/address_space.cpp" "${runners}backends/sdk/serve.cpp"
                    LINK unwindcheck_backend_protocol)
