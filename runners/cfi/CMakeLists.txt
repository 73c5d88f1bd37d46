unwindcheck_library(cfi
  SOURCES cursor.cpp frame_section.cpp row.cpp row_text.cpp image_tables.cpp frame_state.cpp expression.cpp
          walker.cpp diagnosis.cpp features.cpp coverage.cpp
  LINK unwindcheck_recording)

if(BUILD_TESTING)
  find_package(ZLIB REQUIRED)
endif()
unwindcheck_test(cfi
  SOURCES test_tables.cpp cursor_test.cpp row_test.cpp expression_test.cpp image_tables_test.cpp diagnosis_test.cpp
          corpus_test.cpp
  LINK unwindcheck_cfi ZLIB::ZLIB)
