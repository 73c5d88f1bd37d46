unwindcheck_library(guest SOURCES console.cpp guest.cpp initramfs.cpp kernel_image.cpp qemu_launch.cpp
                    LINK unwindcheck_machine unwindcheck_process nlohmann_json::nlohmann_json)

# All that a guest needs: Debian's kernels and our programs. The script knows whether there is anything to do.
add_custom_target(guests)
add_dependencies(guests hosts)
foreach(arch IN LISTS UNWINDCHECK_ARCHS)
  unwindcheck_toolchain_setting(debian_arch ${arch} UNWINDCHECK_DEBIAN_ARCH)
  unwindcheck_toolchain_setting(flavour ${arch} UNWINDCHECK_DEBIAN_KERNEL)
  add_custom_target(kernel-image-${arch}
    COMMAND "${PROJECT_SOURCE_DIR}/toolchains/fetch-kernel" "${UNWINDCHECK_SHARE_DIR}/kernels/${arch}" ${debian_arch} ${flavour}
    VERBATIM)
  add_dependencies(guests kernel-image-${arch})
endforeach()

# All that `check --tier system` needs.
add_custom_target(system-tier)
add_dependencies(system-tier guests unwindcheck backends)

add_subdirectory(kernel)
add_subdirectory(samples)
unwindcheck_library(system SOURCES tier.cpp trial.cpp trial_store.cpp
                    LINK unwindcheck_kernel unwindcheck_real_samples unwindcheck_guest unwindcheck_judge unwindcheck_source)

unwindcheck_test(guest SOURCES guest_test.cpp LINK unwindcheck_guest)
unwindcheck_test(slow_guest SOURCES slow_guest_test.cpp LINK unwindcheck_guest LABEL slow)
unwindcheck_test(system_tier SOURCES tier_test.cpp LINK unwindcheck_system)
if(BUILD_TESTING)
  add_dependencies(system_tier_test system-tier)
  add_dependencies(slow_guest_test guests)
  add_dependencies(guest_test guests)
endif()
