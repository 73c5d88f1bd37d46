set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(UNWINDCHECK_TRIPLET x86_64-linux-gnu)
set(UNWINDCHECK_DEBIAN_ARCH amd64)
set(UNWINDCHECK_DEBIAN_KERNEL cloud-amd64)
set(UNWINDCHECK_QEMU qemu-x86_64)
set(UNWINDCHECK_ELF_MACHINE 62)
# The other architectures whose programs such a machine runs without an emulator.
set(UNWINDCHECK_ALSO_RUNS i686)
include("${CMAKE_CURRENT_LIST_DIR}/common/debian.cmake")
