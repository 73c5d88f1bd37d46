# What the backends gdb and lldb share.
unwindcheck_library(debugger SOURCES debugger_adapter.cpp replay_stub.cpp session.cpp target_description.cpp
                    LINK unwindcheck_core_file unwindcheck_process)
