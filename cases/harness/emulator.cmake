# Debian 12's qemu-user gives a program no vDSO. Debian 13's does, and is static, so it runs unpacked.
set(vdso_emulators "${CMAKE_CURRENT_BINARY_DIR}/qemu-with-vdso")
unwindcheck_toolchain_setting(machine ${CMAKE_HOST_SYSTEM_PROCESSOR} UNWINDCHECK_DEBIAN_ARCH)
add_custom_command(
  OUTPUT "${vdso_emulators}"
  COMMAND "${PROJECT_SOURCE_DIR}/toolchains/fetch-packages" --release trixie "${vdso_emulators}" ${machine} qemu-user
  COMMENT "Unpacking a QEMU that has a vDSO"
  VERBATIM)

function(emulator_with_vdso result arch)
  unwindcheck_toolchain_setting(qemu ${arch} UNWINDCHECK_QEMU)
  set(${result} "${vdso_emulators}/usr/bin/${qemu}" PARENT_SCOPE)
endfunction()
