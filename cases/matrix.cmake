# The build matrix. A row names one value of each dimension, and every pair of values is in some row.
set(matrix_dimensions compilers optimisations frames addresses linkers)
set(matrix_compilers gcc clang)
set(matrix_optimisations O0 O2 Os)
set(matrix_frames fp nofp)
set(matrix_addresses static pie nopie)
set(matrix_linkers bfd gold lld mold)

# Each group holds every value. A compiled case takes one group on each architecture.
set(matrix_groups a b c)
set(matrix_group_a
    gcc-O0-nofp-static-bfd clang-O2-fp-pie-gold gcc-Os-fp-nopie-lld clang-O2-fp-static-mold)
set(matrix_group_b
    clang-O2-fp-nopie-bfd gcc-Os-fp-static-gold clang-O0-nofp-pie-lld gcc-Os-nofp-pie-mold)
set(matrix_group_c
    clang-Os-nofp-pie-bfd gcc-O0-nofp-nopie-gold gcc-O2-nofp-static-lld clang-O0-fp-nopie-mold)
set(matrix_rows ${matrix_group_a} ${matrix_group_b} ${matrix_group_c})

# What each word means, here and in a case's @variant line.
set(matrix_flags_O0 -O0)
set(matrix_flags_O2 -O2)
set(matrix_flags_Os -Os)
set(matrix_flags_fp -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer)
set(matrix_flags_nofp -fomit-frame-pointer)
set(matrix_flags_static -fno-pie -static -no-pie)
set(matrix_flags_pie -fpie -static-pie)
set(matrix_flags_nopie -fpie -static -no-pie)
set(matrix_flags_bfd -fuse-ld=bfd -Wl,-z,noseparate-code)
set(matrix_flags_gold -fuse-ld=gold)
set(matrix_flags_lld -fuse-ld=lld)
set(matrix_flags_mold -fuse-ld=mold)
# gold has no --no-dynamic-linker. A shared object with an entry point is the same thing.
set(matrix_flags_pie_gold -fpie -shared -Wl,-Bsymbolic,-e,_start,-z,defs)

# The cases that also run in a guest, under a real kernel that samples them. They must be freestanding, and must
# raise no SIGTRAP.
set(matrix_guest_cases
    "vdso/.*" "signal/(alternate_stack|exact_pc|nested|null_call|plain|registers|registers_kernel)"
    "compiled/(alloca|frame_pointer|tail_call)" "aarch64/pac_a_key")
