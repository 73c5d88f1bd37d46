include(../in-process/unwinders.cmake)
unwindcheck_offer_in_process(llvm-libunwind)
