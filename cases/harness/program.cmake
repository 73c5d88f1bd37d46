# A CMake project has one compiler, so cases are compiled by custom commands.

set(case_compile_flags
    -O2 -Wall -Wextra -Werror -fasynchronous-unwind-tables -fno-ident
    "-ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/=")
set(case_compile_flags_freestanding -ffreestanding -fno-pie -fno-stack-protector)
set(case_link_flags -Wl,--eh-frame-hdr,--build-id,-z,noexecstack)
set(case_link_flags_freestanding -nostdlib -static -no-pie -Wl,-z,noseparate-code)

# Sets `result` to the command that compiles `source`, less its output, and notes it for clang-tidy.
function(case_compile_command result source arch runtime)
  set(language C)
  set(standard -std=gnu17)
  if(source MATCHES "\\.cpp$")
    set(language CXX)
    set(standard -std=gnu++20)
  endif()
  unwindcheck_toolchain_setting(compiler ${arch} CMAKE_${language}_COMPILER)
  set(here "${CMAKE_CURRENT_SOURCE_DIR}")
  set(command "${compiler}" ${standard} ${case_compile_flags} ${case_compile_flags_${runtime}}
              "-I${here}/runtime" "-I${here}/runtime/${arch}" "${here}/${source}")
  set(${result} ${command} ${ARGN} PARENT_SCOPE)

  # clang-tidy takes the target from the compiler's name, and does not know all of gcc's flags.
  list(FILTER ARGN INCLUDE REGEX "^-D")
  list(APPEND command ${ARGN})
  list(JOIN command "\", \"" arguments)
  set_property(DIRECTORY APPEND PROPERTY case_compile_commands
    "{\"directory\": \"${here}\", \"file\": \"${source}\", \"arguments\": [\"${arguments}\", \"-c\"]}")
endfunction()

# The freestanding runtime is an archive, so that a case holds only the parts that it uses.
function(add_case_runtime arch)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${arch}/runtime")
  file(MAKE_DIRECTORY "${directory}")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       runtime/*.c runtime/*.S runtime/${arch}/*.S)
  set(objects "")
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME file_name)
    set(object "${directory}/${file_name}.o")
    case_compile_command(compile "${source}" ${arch} freestanding)
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${compile} -c -MD -MF "${object}.d" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMENT "Compiling ${source} for ${arch}"
      VERBATIM)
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

# Builds SOURCE as the program NAME and sets `result` to its path. One source may be built under
# several names, such as <case>@<variant>.
function(add_case_program result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;ARCH;SOURCE;RUNTIME" FLAGS)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${arg_ARCH}/${arg_NAME}")
  cmake_path(GET program PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  set(runtime "")
  if(arg_RUNTIME STREQUAL "freestanding")
    set(runtime "${CMAKE_CURRENT_BINARY_DIR}/${arg_ARCH}/runtime/runtime.a")
  endif()

  case_compile_command(compile "${arg_SOURCE}" ${arg_ARCH} ${arg_RUNTIME} ${arg_FLAGS})
  add_custom_command(
    OUTPUT "${program}"
    COMMAND ${compile} ${runtime} ${case_link_flags} ${case_link_flags_${arg_RUNTIME}}
            -MD -MF "${program}.d" -o "${program}"
    DEPENDS "${arg_SOURCE}" ${runtime}
    DEPFILE "${program}.d"
    COMMENT "Compiling ${arg_NAME} for ${arg_ARCH}"
    VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY case_programs "${program}")
  set(${result} "${program}" PARENT_SCOPE)
endfunction()

function(finish_case_programs)
  get_directory_property(programs case_programs)
  add_custom_target(cases ALL DEPENDS ${programs})

  get_directory_property(commands case_compile_commands)
  list(JOIN commands ",\n" commands)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/compile_commands.json" "[\n${commands}\n]\n")
endfunction()
