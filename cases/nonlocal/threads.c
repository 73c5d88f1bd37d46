// Two threads, alive at once. Each has a chain of its own that ends in clone.
//
// @runtime hosted
// @flags -static -pthread
#include <pthread.h>

#include "case.h"

enum { kThreads = 2 };

static pthread_barrier_t all_started;

NOINLINE int work(int value) {
  EXPECT_CHAIN("work thread_main start_thread ?");
  return value * 2;
}

NOINLINE void* thread_main(void* argument) {
  int* value = argument;
  pthread_barrier_wait(&all_started);
  *value = work(*value);
  return NULL;
}

int main(void) {
  pthread_t threads[kThreads];
  int values[kThreads] = {1, 2};
  pthread_barrier_init(&all_started, NULL, kThreads);
  for (int i = 0; i < kThreads; ++i) {
    if (pthread_create(&threads[i], NULL, thread_main, &values[i]) != 0) return 1;
  }
  for (int i = 0; i < kThreads; ++i) pthread_join(threads[i], NULL);
  return values[0] + values[1] != 6;
}
