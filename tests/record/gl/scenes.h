/* What the recorded programs and their tests agree on. */
#pragma once

#define N_SWAPS 10

/* Of the made-up GPU. */
#define FAKE_RENDERER "GeForce of the tests"
#define FAKE_JOB_NS 1000
#define FAKE_NO_TIMER_VARIABLE "FAKE_GPU_HAS_NO_TIMER"
