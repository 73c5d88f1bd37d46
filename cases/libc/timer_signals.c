// Timer signals through glibc's own trampolines, with and without SA_SIGINFO. They are blocked outside
// sigsuspend, so they always interrupt the same instruction.
//
// @runtime hosted
// @flags -static
#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

#include "case.h"

enum { kRounds = 3 };

static volatile sig_atomic_t ticks;

SIGNAL_HANDLER void classic_handler(int number) {
  EXPECT_CHAIN("classic_handler ...");
  ticks += number == SIGALRM;
}

SIGNAL_HANDLER void siginfo_handler(int number, siginfo_t* info, void* context) {
  ticks += info->si_signo == number && context != NULL;
}

NOINLINE void await_tick(const struct sigaction* action) {
  sigset_t none;
  sigemptyset(&none);
  sigaction(SIGALRM, action, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 1}, NULL);
  sigsuspend(&none);
}

int main(void) {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  sigprocmask(SIG_BLOCK, &alarm, NULL);
  for (int round = 0; round < kRounds; ++round) {
    await_tick(&(struct sigaction){.sa_handler = classic_handler});
    await_tick(&(struct sigaction){.sa_sigaction = siginfo_handler, .sa_flags = SA_SIGINFO});
  }
  return ticks != 2 * kRounds;
}
