/* The experiments, and what can keep one from applying. Plain C, as the libraries that are injected
 * into programs include it. Captures store the ids, and journals the numbers. */
#pragma once

typedef enum
{
  LS_EXPERIMENT_NONE,
  LS_EXPERIMENT_NO_DRAWS,
  LS_EXPERIMENT_TINY_SCISSOR,
  LS_EXPERIMENT_TINY_TEXTURES,
  LS_EXPERIMENT_NO_VSYNC,
  LS_N_EXPERIMENTS,
} LsExperiment;

#define LS_EXPERIMENT_IDS "none", "no-draws", "tiny-scissor", "tiny-textures", "no-vsync"

typedef enum
{
  LS_OBSTACLE_NONE,

  /* A restart with the experiment helps. */
  LS_OBSTACLE_RECORDED_ONCE, /* the command buffers or display lists are older */
  LS_OBSTACLE_SAMPLERS_MADE,
  LS_OBSTACLE_SWAP_CHAIN_MADE,

  /* It does not. */
  LS_OBSTACLE_UNSUPPORTED, /* the driver has no way */
  LS_OBSTACLE_NO_MIP_LEVELS,
  LS_OBSTACLE_VSYNC_IS_OFF,

  /* What the program made during an earlier experiment is still in use, and still altered. */
  LS_OBSTACLE_LINGERS,
  LS_N_OBSTACLES,
} LsObstacle;

#define LS_OBSTACLE_IDS                                                                            \
  "none", "recorded-once", "samplers-made", "swap-chain-made", "unsupported", "no-mip-levels",     \
      "vsync-is-off", "lingers"
