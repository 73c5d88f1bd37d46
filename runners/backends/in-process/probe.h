// What the tests and probe.c agree on. The frame limit, in steps of a hundred, tells the probe what to do.
#pragma once

enum {
  PROBE_READS_WORD = 1,
  PROBE_COUNTS_WALKS,
  PROBE_ABORTS,
  PROBE_LOOPS,
  PROBE_STAYS_IN_HANDLER,
  PROBE_FAULTS_ON_REGISTERS,
};

enum { PROBE_ORDER_STEP = 100, PROBE_ADDRESS = 0x21000800, PROBE_SP = 0x1230 };
