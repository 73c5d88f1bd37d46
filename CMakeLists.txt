cmake_minimum_required(VERSION 3.25)
project(unwindcheck VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The QEMU plugin is a shared object made of the same libraries as the tool.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

# The tool finds its parts relative to itself; see runners/support/install_layout.hpp.
set(UNWINDCHECK_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(UNWINDCHECK_LIB_DIR "${PROJECT_BINARY_DIR}/lib/unwindcheck")
set(UNWINDCHECK_SHARE_DIR "${PROJECT_BINARY_DIR}/share/unwindcheck")
file(MAKE_DIRECTORY "${UNWINDCHECK_SHARE_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/golden" "${UNWINDCHECK_SHARE_DIR}/golden" SYMBOLIC)

include(CTest)
add_subdirectory(toolchains)
add_subdirectory(runners)
add_subdirectory(cases)
add_subdirectory(ci)
