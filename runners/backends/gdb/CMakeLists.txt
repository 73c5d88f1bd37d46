unwindcheck_backend(gdb TIER full SOURCES main.cpp LINK unwindcheck_debugger)
