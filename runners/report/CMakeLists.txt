unwindcheck_library(report
  SOURCES summary.cpp trouble_spots.cpp terminal_report.cpp json_report.cpp json_reader.cpp progress.cpp
  LINK unwindcheck_judge nlohmann_json::nlohmann_json)
unwindcheck_test(report SOURCES terminal_report_test.cpp LINK unwindcheck_report)
target_sources(unwindcheck_report PRIVATE comparison.cpp comparison_text.cpp)
unwindcheck_test(comparison SOURCES comparison_test.cpp LINK unwindcheck_report)
