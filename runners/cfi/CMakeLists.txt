unwindcheck_library(cfi
  SOURCES cursor.cpp frame_section.cpp row.cpp row_text.cpp image_tables.cpp frame_state.cpp expression.cpp
          walker.cpp diagnosis.cpp
  LINK unwindcheck_recording)
