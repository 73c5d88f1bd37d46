# Debian's own programs at work, for the full tier.

# fetch-packages adds no dependencies, so the libraries are listed too.
set(real_packages libc6 liblzma5 libreadline8 libsqlite3-0 libtinfo6 lua5.4 sqlite3 xz-utils zlib1g)

function(add_real_case arch program input)
  set(sysroot "${CMAKE_CURRENT_BINARY_DIR}/${arch}/sysroot")
  add_case_recording(NAME real/${program} ARCH ${arch} PROGRAM "${sysroot}/usr/bin/${program}" KIND full
                     OPTIONS --sysroot "${sysroot}" --timeout 600 --max-contexts 8
                     ARGUMENTS ${ARGN} DEPENDS "${sysroot}" "${input}")
endfunction()

function(add_real_cases arch)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  unwindcheck_toolchain_setting(debian_arch ${arch} UNWINDCHECK_DEBIAN_ARCH)
  add_custom_command(
    OUTPUT "${directory}/sysroot"
    COMMAND "${PROJECT_SOURCE_DIR}/toolchains/fetch-packages" "${directory}/sysroot" ${debian_arch} ${real_packages}
    COMMENT "Unpacking Debian's programs for ${arch}"
    VERBATIM)

  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_real_case(${arch} sqlite3 "${here}/orders.sql" -bail -init "${here}/orders.sql" :memory: .quit)
  add_real_case(${arch} lua5.4 "${here}/words.lua" "${here}/words.lua")
  # xz writes beside its input.
  configure_file("${PROJECT_SOURCE_DIR}/LICENSE" "${directory}/xz-input" COPYONLY)
  add_real_case(${arch} xz "${directory}/xz-input" --keep --force --lzma2=preset=6,dict=4KiB "${directory}/xz-input")
endfunction()
