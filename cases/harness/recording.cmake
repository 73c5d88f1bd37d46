# Each kind of recording has a folder and a target. Only freestanding ones, which hold no third-party
# code, go into the checkout.
set(recording_folder_freestanding "${PROJECT_SOURCE_DIR}/golden/recordings")
set(recording_folder_hosted "${UNWINDCHECK_SHARE_DIR}/recordings")
set(recording_folder_full "${UNWINDCHECK_SHARE_DIR}/recordings-full")

# OPTIONS are those of `record`, and ARGUMENTS the program's.
function(add_case_recording)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;ARCH;PROGRAM;KIND" "OPTIONS;ARGUMENTS;DEPENDS")
  set(file "${arg_NAME}.${arg_ARCH}.ucr")
  set_property(DIRECTORY APPEND PROPERTY ${arg_KIND}_recordings "${file}")
  set(recording "${recording_folder_${arg_KIND}}/${file}")
  set(output "${recording}")
  if(arg_KIND STREQUAL "freestanding")
    # Not an output of the build, or cleaning would delete a committed file.
    set(output "${arg_PROGRAM}.update")
    set_source_files_properties("${output}" PROPERTIES SYMBOLIC TRUE)
  endif()
  if(NOT arg_DEPENDS)
    set(arg_DEPENDS "${arg_PROGRAM}")
  endif()

  cmake_path(GET recording PARENT_PATH directory)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
    COMMAND unwindcheck record --reproducible --name "${arg_NAME}" ${arg_OPTIONS} -o "${recording}"
            -- "${arg_PROGRAM}" ${arg_ARGUMENTS}
    DEPENDS ${arg_DEPENDS} unwindcheck unwindcheck-plugin
    COMMENT "Recording ${arg_NAME} on ${arg_ARCH}"
    VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY ${arg_KIND}_outputs "${output}")
endfunction()

# The tool checks whatever recordings it finds, so those of a deleted case must go.
function(remove_stale_recordings kind)
  set(manifest "${CMAKE_CURRENT_BINARY_DIR}/${kind}-recordings.txt")
  get_directory_property(current ${kind}_recordings)
  if(EXISTS "${manifest}")
    file(READ "${manifest}" earlier)
    foreach(file IN LISTS earlier)
      if(NOT file IN_LIST current)
        file(REMOVE "${recording_folder_${kind}}/${file}")
      endif()
    endforeach()
  endif()
  file(WRITE "${manifest}" "${current}")
endfunction()

function(finish_case_recordings)
  remove_stale_recordings(hosted)
  remove_stale_recordings(full)
  get_directory_property(hosted hosted_outputs)
  get_directory_property(full full_outputs)
  get_directory_property(freestanding freestanding_outputs)
  add_custom_target(recordings ALL DEPENDS ${hosted})
  add_custom_target(recordings-full DEPENDS ${full})
  add_custom_target(update-golden DEPENDS ${freestanding})
endfunction()
