# Every source file in a family's folder is a case; see docs/cases.md.
include(harness/header.cmake)
include(harness/program.cmake)
include(harness/recording.cmake)

foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  add_case_runtime(${arch})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c */*.cpp */*.S)
list(FILTER sources EXCLUDE REGEX "^runtime/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

foreach(source IN LISTS sources)
  string(REGEX REPLACE "\\.[^.]+$" "" name "${source}")
  foreach(arch IN LISTS UNWINDCHECK_ARCHS)
    read_case_header("${source}" ${arch})
    if(NOT arch IN_LIST case_archs)
      continue()
    endif()
    add_case_program(program NAME "${name}" ARCH ${arch} SOURCE "${source}" RUNTIME ${case_runtime}
                     FLAGS ${case_flags})
    add_case_recording(NAME "${name}" ARCH ${arch} PROGRAM "${program}" RUNTIME ${case_runtime}
                       CPU ${case_cpu})
  endforeach()
endforeach()

finish_case_programs()
finish_case_recordings()

if(BUILD_TESTING)
  include(harness/tests.cmake)
endif()
