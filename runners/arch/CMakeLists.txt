# An architecture is a folder with registers.cpp, execution.cpp and syntax.cpp.
file(GLOB register_sources CONFIGURE_DEPENDS */registers.cpp)
file(GLOB execution_sources CONFIGURE_DEPENDS */execution.cpp)
set(entries "")
foreach(source IN LISTS register_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(APPEND entries " ENTRY(${name})")
endforeach()
file(CONFIGURE OUTPUT generated/arch/folders.hpp CONTENT "#define UNWINDCHECK_EACH_ARCH(ENTRY)${entries}\n")

unwindcheck_library(arch SOURCES arch.cpp ${register_sources} LINK unwindcheck_base)
target_include_directories(unwindcheck_arch PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/generated")

find_library(ZYDIS_LIBRARY Zydis REQUIRED)
unwindcheck_library(execution SOURCES execution.cpp x86_family/decoder.cpp ${execution_sources}
                    LINK unwindcheck_arch ${ZYDIS_LIBRARY})

find_library(CAPSTONE_LIBRARY capstone REQUIRED)
file(GLOB syntax_sources CONFIGURE_DEPENDS */syntax.cpp)
unwindcheck_library(syntax SOURCES syntax.cpp ${syntax_sources}
                    LINK unwindcheck_arch ${ZYDIS_LIBRARY} ${CAPSTONE_LIBRARY})
