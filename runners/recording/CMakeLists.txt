unwindcheck_library(recording
  SOURCES elf_image.cpp debug_frame.cpp layout.cpp vdso.cpp truth_codec.cpp chunks.cpp recording_info.cpp reader.cpp writer.cpp
  LINK unwindcheck_sample nlohmann_json::nlohmann_json PkgConfig::libelf PkgConfig::zstd PkgConfig::xxhash)
unwindcheck_test(recording SOURCES recording_test.cpp LINK unwindcheck_recording)
