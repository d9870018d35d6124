/* What the recorded programs and their tests agree on. */
#pragma once

#define N_SWAPS 10
#define THINKING_NS 8000000
#define N_NESTED_GROUPS 40
#define N_GROUPS_IN_A_ROW 700

/* Of the made-up GPU. */
#define FAKE_RENDERER "GeForce of the tests"
#define FAKE_JOB_NS 1000
#define FAKE_NO_TIMER_VARIABLE "FAKE_GPU_HAS_NO_TIMER"
