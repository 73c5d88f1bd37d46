#include "case.inc"

function system_call
  push_preserved
  mov PRESERVED_AREA + 4(%esp), %eax
  mov PRESERVED_AREA + 8(%esp), %ebx
  mov PRESERVED_AREA + 12(%esp), %ecx
  mov PRESERVED_AREA + 16(%esp), %edx
  mov PRESERVED_AREA + 20(%esp), %esi
  int $0x80
  pop_preserved
  ret
end_function system_call
