# Hosted cases hold third-party code, so the build records them into the build tree. Freestanding
# ones are recorded into golden/, and only by the target update-golden.

function(add_case_recording)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;ARCH;PROGRAM;RUNTIME;CPU" "")
  set(file "${arg_NAME}.${arg_ARCH}.ucr")
  set_property(DIRECTORY APPEND PROPERTY ${arg_RUNTIME}_recordings "${file}")
  if(arg_RUNTIME STREQUAL "hosted")
    set(recording "${UNWINDCHECK_SHARE_DIR}/recordings/${file}")
    set(output "${recording}")
  else()
    # Not an output of the build, or cleaning would delete a committed file.
    set(recording "${PROJECT_SOURCE_DIR}/golden/recordings/${file}")
    set(output "${arg_PROGRAM}.update")
    set_source_files_properties("${output}" PROPERTIES SYMBOLIC TRUE)
  endif()

  set(options --reproducible --name "${arg_NAME}")
  if(arg_CPU)
    list(APPEND options --cpu "${arg_CPU}")
  endif()
  cmake_path(GET recording PARENT_PATH directory)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
    COMMAND unwindcheck record ${options} -o "${recording}" -- "${arg_PROGRAM}"
    DEPENDS "${arg_PROGRAM}" unwindcheck unwindcheck-plugin
    COMMENT "Recording ${arg_NAME} on ${arg_ARCH}"
    VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY ${arg_RUNTIME}_outputs "${output}")
endfunction()

# The tool checks whatever recordings it finds, so those of a deleted case must go.
function(remove_stale_recordings)
  set(manifest "${CMAKE_CURRENT_BINARY_DIR}/hosted-recordings.txt")
  get_directory_property(current hosted_recordings)
  if(EXISTS "${manifest}")
    file(READ "${manifest}" earlier)
    foreach(file IN LISTS earlier)
      if(NOT file IN_LIST current)
        file(REMOVE "${UNWINDCHECK_SHARE_DIR}/recordings/${file}")
      endif()
    endforeach()
  endif()
  file(WRITE "${manifest}" "${current}")
endfunction()

function(finish_case_recordings)
  remove_stale_recordings()
  get_directory_property(hosted hosted_outputs)
  get_directory_property(freestanding freestanding_outputs)
  add_custom_target(recordings ALL DEPENDS ${hosted})
  add_custom_target(update-golden DEPENDS ${freestanding})
endfunction()
