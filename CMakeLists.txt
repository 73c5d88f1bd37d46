cmake_minimum_required(VERSION 3.25)
project(unwindcheck VERSION 0.1.0 LANGUAGES C CXX)

include(toolchains/common/language.cmake)
# The QEMU plugin is a shared object made of the same libraries as the tool.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# The tool finds its parts relative to itself; see runners/support/install_layout.hpp.
set(UNWINDCHECK_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(UNWINDCHECK_LIB_DIR "${PROJECT_BINARY_DIR}/lib/unwindcheck")
set(UNWINDCHECK_SHARE_DIR "${PROJECT_BINARY_DIR}/share/unwindcheck")
file(MAKE_DIRECTORY "${UNWINDCHECK_SHARE_DIR}")
foreach(folder IN ITEMS cases golden)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${UNWINDCHECK_SHARE_DIR}/${folder}" SYMBOLIC)
endforeach()

include(CTest)
add_subdirectory(toolchains)
add_subdirectory(runners)
add_subdirectory(cases)
add_subdirectory(ci)
