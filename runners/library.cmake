# unwindcheck_library(NAME SOURCES ... [LINK ...]) defines the static library unwindcheck_NAME.
function(unwindcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/$]")
  add_library(unwindcheck_${name} STATIC ${arg_SOURCES})
  target_include_directories(unwindcheck_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_FUNCTION_LIST_DIR}>")
  target_link_libraries(unwindcheck_${name} PUBLIC ${arg_LINK})
endfunction()
