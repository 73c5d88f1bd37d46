# One adapter, which always runs natively, serves `perf` and `perf-libdw` on every host.
unwindcheck_library(perf_adapter SOURCES conventions.cpp forms.cpp janitor.cpp perf_program.cpp probe.cpp script_output.cpp
                    LINK unwindcheck_backend_sdk unwindcheck_cfi unwindcheck_execution unwindcheck_formats)
add_executable(backend-perf main.cpp)
target_link_libraries(backend-perf PRIVATE unwindcheck_perf_adapter)
target_link_options(backend-perf PRIVATE ${quick_start})
set(folder "${UNWINDCHECK_LIB_DIR}/backends/perf")
set_target_properties(backend-perf PROPERTIES OUTPUT_NAME adapter RUNTIME_OUTPUT_DIRECTORY "${folder}")
add_dependencies(backends backend-perf)

# The installed perf takes the one architecture that it can unwind.
unwindcheck_offer(perf ARCH ${CMAKE_HOST_SYSTEM_PROCESSOR} TIER full COMMAND "${folder}/adapter" perf)

# Builds perf with `library` for `host`, and offers it as the backend `name`.
function(offer_built_perf name library host)
  set(toolchains "${PROJECT_SOURCE_DIR}/toolchains")
  set(out "${PROJECT_BINARY_DIR}/perf/${library}-${host}")
  set(program "${UNWINDCHECK_LIB_DIR}/hosts/${host}/${name}")
  unwindcheck_toolchain_setting(compiler ${host} CMAKE_C_COMPILER)
  string(JOIN " " compiler ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler})
  add_custom_command(
    OUTPUT "${program}"
    COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}" "${toolchains}/build-perf" --distribution ${library} ${host} "${out}"
    COMMAND install -D "${out}/perf" "${program}"
    DEPENDS "${toolchains}/build-perf"
    COMMENT "Building perf with ${library} for ${host}"
    VERBATIM)
  add_custom_target(${name}-${host} DEPENDS "${program}")
  add_dependencies(${name}-${host} backend-perf)
  add_dependencies(full-tier ${name}-${host})

  set(launch "")
  if(NOT host STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    unwindcheck_emulator(launch ${host})
    list(PREPEND launch --slow)
  endif()
  unwindcheck_offer(${name} HOST ${host} TIER full BUILT_BY full-tier COMMAND "${folder}/adapter" ${launch} "${program}")
endfunction()

foreach(host IN LISTS UNWINDCHECK_ARCHS)
  offer_built_perf(perf libunwind ${host})
  offer_built_perf(perf-libdw libdw ${host})
endforeach()

unwindcheck_test(perf SOURCES script_output_test.cpp perf_test.cpp LINK unwindcheck_perf_adapter unwindcheck_source)
unwindcheck_test(built_perf SOURCES built_perf_test.cpp LINK unwindcheck_source LABEL slow)
if(BUILD_TESTING)
  add_dependencies(perf_test unwindcheck backends)
  add_dependencies(built_perf_test unwindcheck backends)
  target_compile_definitions(built_perf_test PRIVATE COMPILER_LAUNCHER="${CMAKE_CXX_COMPILER_LAUNCHER}")
endif()
