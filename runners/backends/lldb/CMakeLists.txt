unwindcheck_backend(lldb TIER full SOURCES main.cpp LINK unwindcheck_debugger)
