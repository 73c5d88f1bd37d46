# Every source file in a family's folder is a case; see docs/cases.md.
include(matrix.cmake)
include(harness/case.cmake)
include(harness/header.cmake)
include(harness/matrix.cmake)
include(harness/program.cmake)
include(harness/recording.cmake)
include(generated/family.cmake)
include(real/family.cmake)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c */*.cpp */*.S)
list(FILTER sources EXCLUDE REGEX "^runtime/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  add_case_runtime(${arch})
  add_generated_cases(${arch})
  add_real_cases(${arch})
  foreach(source IN LISTS sources)
    add_case("${source}" ${arch})
  endforeach()
endforeach()

finish_case_programs()
finish_case_recordings()

if(BUILD_TESTING)
  include(harness/tests.cmake)
endif()
