# The programs that run in guests. They are static, for a guest has no libraries.
function(unwindcheck_guest_program name)
  unwindcheck_host_program(${name} ${ARGN})
  target_link_options(${name} PRIVATE -static -s)
endfunction()

unwindcheck_guest_program(init SOURCES init.cpp LINK unwindcheck_base)
unwindcheck_guest_program(guest-test-program SOURCES test_program.cpp LINK unwindcheck_base)
include("${CMAKE_CURRENT_LIST_DIR}/kernel/probe/host.cmake")
unwindcheck_guest_program(stepping-agent SOURCES samples/agent.cpp LINK unwindcheck_base)
