/* What the recorded programs and their tests agree on. */
#pragma once

#define N_SWAPS 10
#define THINKING_NS 8000000
#define N_NESTED_GROUPS 40
#define N_GROUPS_IN_A_ROW 700
#define N_CHEAP_DRAWS 20
#define N_CROWDED_DRAWS 8400
#define N_LOCAL_RUNS 4
#define SHADOW_PX 64

/* Of the made-up GPU. */
#define FAKE_RENDERER "GeForce of the tests"
#define FAKE_JOB_NS 1000
#define FAKE_NO_TIMER_VARIABLE "FAKE_GPU_HAS_NO_TIMER"
