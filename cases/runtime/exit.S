#include "case.inc"

function exit_with
  load_first_argument RESULT
  exit_process RESULT
end_function exit_with
