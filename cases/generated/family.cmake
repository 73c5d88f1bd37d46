# Random programs from runners/generator, named generated/<seed>@<row>.

function(add_generated_case arch row kind seed functions contexts)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/generated/${seed}")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/generated")
  add_custom_command(
    OUTPUT "${stem}.c" "${stem}.S"
    COMMAND generate-case ${seed} ${functions} ${contexts} "${stem}"
    DEPENDS generate-case
    COMMENT "Generating case ${seed}"
    VERBATIM)

  string(REPLACE "-" ";" words ${row})
  read_matrix_words(freestanding ${words})
  set(name "generated/${seed}@${row}")
  # gcc assembles the other half in every row: the macros are written for GNU as.
  add_case_object(object NAME "generated/${seed}.o" ARCH ${arch} SOURCE "${stem}.S" RUNTIME freestanding)
  add_case_image(program NAME "${name}" ARCH ${arch} SOURCE "${stem}.c" RUNTIME freestanding
                 COMPILER ${build_compiler} FLAGS ${build_flags} INPUTS "${object}")
  add_case_recording(NAME "${name}" ARCH ${arch} PROGRAM "${program}" KIND ${kind}
                     OPTIONS --max-contexts ${contexts})
endfunction()

# Each program has a seed of its own: the architecture's ELF machine number, then two digits.
function(add_generated_cases arch)
  unwindcheck_toolchain_setting(machine ${arch} UNWINDCHECK_ELF_MACHINE)
  math(EXPR seed "${machine} * 100")
  # Few functions in many contexts, since every function that fails is a line in a baseline.
  foreach(row IN LISTS matrix_rows)
    math(EXPR seed "${seed} + 1")
    add_generated_case(${arch} ${row} freestanding ${seed} 11 250)
  endforeach()

  # The full tier needs no compiler or linker that the default build does not.
  math(EXPR seed "${machine} * 100 + 50")
  foreach(row IN ITEMS gcc-O2-nofp-pie-bfd gcc-Os-fp-static-bfd)
    math(EXPR seed "${seed} + 1")
    add_generated_case(${arch} ${row} full ${seed} 41 2500)
  endforeach()
endfunction()
