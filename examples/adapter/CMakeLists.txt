cmake_minimum_required(VERSION 3.25)
project(example-adapter LANGUAGES CXX)

find_package(unwindcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)

add_executable(example-adapter adapter.cpp)
target_link_libraries(example-adapter PRIVATE unwindcheck::backend_sdk PkgConfig::libdw)
