unwindcheck_backend(reference SOURCES main.cpp LINK unwindcheck_cfi)
