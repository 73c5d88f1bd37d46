# A CMake project has one compiler, so cases are compiled by custom commands.

set(case_compile_flags
    -Wall -Wextra -Werror -fasynchronous-unwind-tables -fno-ident
    "-ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/=" "-ffile-prefix-map=${CMAKE_CURRENT_BINARY_DIR}/=")
set(case_compile_flags_freestanding -ffreestanding -fno-stack-protector)
set(case_link_flags -Wl,--eh-frame-hdr,--build-id,-z,noexecstack)
set(case_link_flags_freestanding -nostdlib -Wl,-z,max-page-size=4096)

# A cross gcc looks for these under its own triplet, which Debian does not install them as.
set(case_linker_directory "${CMAKE_CURRENT_BINARY_DIR}/linkers")
foreach(linker IN ITEMS ld.lld ld.mold)
  file(GENERATE OUTPUT "${case_linker_directory}/${linker}" CONTENT "#!/bin/sh\nexec ${linker} \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endforeach()

# Sets `result` to the command that compiles `source`, less its flags and output.
function(case_compile_command result source arch runtime compiler)
  set(language C)
  set(standard -std=gnu17)
  if(source MATCHES "\\.cpp$")
    set(language CXX)
    set(standard -std=gnu++20)
  endif()
  if(compiler STREQUAL "clang")
    unwindcheck_toolchain_setting(triplet ${arch} UNWINDCHECK_TRIPLET)
    set(driver clang --target=${triplet} -Qunused-arguments)
  else()
    unwindcheck_toolchain_setting(driver ${arch} CMAKE_${language}_COMPILER)
  endif()
  set(here "${CMAKE_CURRENT_SOURCE_DIR}")
  cmake_path(ABSOLUTE_PATH source)
  set(${result} ${driver} ${standard} ${case_compile_flags} ${case_compile_flags_${runtime}}
                "-I${here}/runtime" "-I${here}/runtime/${arch}" "${source}" PARENT_SCOPE)
endfunction()

# clang-tidy takes the target from the compiler's name, and does not know all of gcc's flags.
function(note_for_clang_tidy source arch runtime)
  case_compile_command(command "${source}" ${arch} ${runtime} gcc)
  list(FILTER ARGN INCLUDE REGEX "^-(D|march=)")
  list(APPEND command -O2 ${ARGN})
  list(JOIN command "\", \"" arguments)
  set_property(DIRECTORY APPEND PROPERTY case_compile_commands
    "{\"directory\": \"${CMAKE_CURRENT_SOURCE_DIR}\", \"file\": \"${source}\", \"arguments\": [\"${arguments}\", \"-c\"]}")
endfunction()

# Compiles SOURCE with gcc as the object file NAME and sets `result` to its path.
function(add_case_object result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;ARCH;SOURCE;RUNTIME" FLAGS)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}")
  cmake_path(GET object PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  case_compile_command(compile "${arg_SOURCE}" ${arg_ARCH} ${arg_RUNTIME} gcc)
  add_custom_command(
    OUTPUT "${object}"
    COMMAND ${compile} ${arg_FLAGS} -c -MD -MF "${object}.d" -o "${object}"
    DEPENDS "${arg_SOURCE}"
    DEPFILE "${object}.d"
    COMMENT "Compiling ${arg_NAME}"
    VERBATIM)
  set(${result} "${object}" PARENT_SCOPE)
endfunction()

# The freestanding runtime is an archive, so that a case holds only the parts that it uses.
function(add_case_runtime arch)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${arch}/runtime")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       runtime/*.c runtime/*.S runtime/${arch}/*.S)
  set(objects "")
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME file_name)
    add_case_object(object NAME "${arch}/runtime/${file_name}.o" ARCH ${arch} SOURCE "${source}"
                    RUNTIME freestanding FLAGS -O2 -fno-pie)
    note_for_clang_tidy("${source}" ${arch} freestanding)
    list(APPEND objects "${object}")
  endforeach()

  unwindcheck_toolchain_setting(triplet ${arch} UNWINDCHECK_TRIPLET)
  add_custom_command(
    OUTPUT "${directory}/runtime.a"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${directory}/runtime.a"
    COMMAND ${triplet}-ar rcsD "${directory}/runtime.a" ${objects}
    DEPENDS ${objects}
    COMMENT "Archiving the runtime for ${arch}"
    VERBATIM)
endfunction()

# Builds SOURCE as the ELF file NAME and sets `result` to its path. INPUTS are linked in; DEPENDS need
# only be there.
function(add_case_image result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;ARCH;SOURCE;RUNTIME;COMPILER" "FLAGS;INPUTS;DEPENDS")
  set(image "${CMAKE_CURRENT_BINARY_DIR}/${arg_ARCH}/${arg_NAME}")
  cmake_path(GET image PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  if(arg_RUNTIME STREQUAL "freestanding")
    list(APPEND arg_INPUTS "${CMAKE_CURRENT_BINARY_DIR}/${arg_ARCH}/runtime/runtime.a")
  endif()

  case_compile_command(compile "${arg_SOURCE}" ${arg_ARCH} ${arg_RUNTIME} ${arg_COMPILER})
  add_custom_command(
    OUTPUT "${image}"
    COMMAND ${compile} "-B${case_linker_directory}" ${case_link_flags} ${case_link_flags_${arg_RUNTIME}}
            ${arg_FLAGS} ${arg_INPUTS} -MD -MF "${image}.d" -o "${image}"
    DEPENDS "${arg_SOURCE}" ${arg_INPUTS} ${arg_DEPENDS}
    DEPFILE "${image}.d"
    COMMENT "Compiling ${arg_NAME} for ${arg_ARCH}"
    VERBATIM)
  set(${result} "${image}" PARENT_SCOPE)
endfunction()

function(finish_case_programs)
  get_directory_property(programs case_programs)
  add_custom_target(cases ALL DEPENDS ${programs})

  get_directory_property(commands case_compile_commands)
  list(JOIN commands ",\n" commands)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/compile_commands.json" "[\n${commands}\n]\n")
endfunction()
