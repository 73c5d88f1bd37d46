#include "control.inc"

// Returns CODE_PAGE, anonymous, writable and executable.
function map_code_page
  push_preserved
  map_anonymous CODE_PAGE, CODE_PAGE_SIZE, (PROT_READ | PROT_WRITE | PROT_EXEC), \
                (MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED)
  pop_preserved
  ret
end_function map_code_page
