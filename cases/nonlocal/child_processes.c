// The parent's side of vfork, which takes its return address off the stack, and of clone, whose table ends
// before the system call.
//
// @runtime hosted
// @flags -static -D_GNU_SOURCE
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "case.h"

static _Alignas(16) char child_stack[16384];

NOINLINE int succeeds(pid_t child) {
  EXPECT_CHAIN("succeeds ? main ...");
  int status = 1;
  return waitpid(child, &status, 0) == child && status == 0;
}

NOINLINE int with_vfork(void) {
  pid_t child = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (child == 0) _exit(0);
  return opaque(succeeds(child));
}

static int cloned(void* argument) { return argument != NULL; }

NOINLINE int with_clone(void) {
  return opaque(succeeds(clone(cloned, child_stack + sizeof child_stack, SIGCHLD, NULL)));
}

int main(void) { return !(with_vfork() && with_clone()); }
