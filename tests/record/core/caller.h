/* What the program "caller" does, for the tests to expect. */
#pragma once

#define N_FRAMES 20
#define LONG_RUN_FRAMES 200
#define MAX_FRAMES 12000 /* so that it ends if a test does not end it */
#define DRAWS_PER_FRAME 10
#define N_THREADS 4
#define DRAWS_PER_THREAD 3000
#define FLOOD_DRAWS 200000
#define STUTTER_MS 600
#define SPENT_KIB 16384
