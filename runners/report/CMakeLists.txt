find_package(ZLIB REQUIRED)

# The HTML page's style and script are compiled into the tool.
foreach(kind IN ITEMS css js)
  file(READ page/page.${kind} page_${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.${kind})
endforeach()
configure_file(page/page_text.hpp.in generated/report/page_text.hpp @ONLY)

unwindcheck_library(report
  SOURCES summary.cpp trouble_spots.cpp terminal_report.cpp json_report.cpp json_reader.cpp progress.cpp
          report_files.cpp junit_report.cpp markdown_report.cpp host_table.cpp html_report.cpp listings.cpp packing.cpp
          comparison.cpp comparison_text.cpp
  LINK unwindcheck_judge unwindcheck_explain nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_include_directories(unwindcheck_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
unwindcheck_test(report SOURCES terminal_report_test.cpp formats_test.cpp LINK unwindcheck_report)
unwindcheck_test(browser SOURCES browser_test.cpp LINK unwindcheck_report LABEL slow)
unwindcheck_test(comparison SOURCES comparison_test.cpp LINK unwindcheck_report)
