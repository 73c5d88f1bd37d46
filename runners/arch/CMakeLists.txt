# An architecture is a folder with registers.cpp, execution.cpp, syntax.cpp and machine.cpp. The SDK has the first.
file(GLOB execution_sources CONFIGURE_DEPENDS */execution.cpp)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
unwindcheck_library(execution SOURCES execution.cpp x86_family/decoder.cpp ${execution_sources}
                    LINK unwindcheck_arch ${ZYDIS_LIBRARY})

find_library(CAPSTONE_LIBRARY capstone REQUIRED)
file(GLOB syntax_sources CONFIGURE_DEPENDS */syntax.cpp)
unwindcheck_library(syntax SOURCES syntax.cpp ${syntax_sources}
                    LINK unwindcheck_arch ${ZYDIS_LIBRARY} ${CAPSTONE_LIBRARY})

file(GLOB machine_sources CONFIGURE_DEPENDS */machine.cpp)
unwindcheck_library(machine SOURCES machine.cpp ${machine_sources} LINK unwindcheck_arch)

file(GLOB kernel_sources CONFIGURE_DEPENDS */kernel.cpp)
unwindcheck_library(kernel_facts SOURCES kernel.cpp ${kernel_sources} LINK unwindcheck_execution)
