# Shared, so that the library on trial is the installed one, or the one that LD_LIBRARY_PATH names.
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw)
unwindcheck_library(libdw_adapter SOURCES adapter.cpp LINK unwindcheck_backend_sdk PkgConfig::libdw)
unwindcheck_backend(libdw SOURCES main.cpp LINK unwindcheck_libdw_adapter)
offer_on_foreign_hosts(libdw any)
