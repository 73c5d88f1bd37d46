// The page behind the macro `fault` of control.inc.
#include "freestanding.h"

Page fault_page;

void close_fault_page(void) { close_page(&fault_page); }

SIGNAL_HANDLER void open_fault_page(int number) {
  open_page(&fault_page);
  if (number != SIGSEGV) exit_with(1);
}
