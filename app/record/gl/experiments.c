#include "app/record/gl/experiments.h"

#include "app/record/gl/vsync.h"
#include "app/record/inject/steering.h"

/* A program may not draw all that it has, or swap each window, in every frame. */
#define N_PATIENT_FRAMES 4

/* The LsGlStateKind that the process has ever set, of those for which it matters. */
static _Atomic uint32_t used_state;

/* How the current experiment fares, in all contexts together. */
static struct
{
  _Atomic uint32_t experiment;
  _Atomic uint32_t n_frames; /* without effect */
  _Atomic bool has_effect;
  _Atomic uint32_t obstacle; /* to report if it has none */
} progress;

static void
note (LsObstacle obstacle)
{
  if (obstacle != LS_OBSTACLE_NONE)
    progress.obstacle = obstacle;
  /* A loading screen has no mip levels, but the game after it may. */
  else if (!progress.has_effect && !atomic_exchange (&progress.has_effect, true)
           && progress.n_frames >= N_PATIENT_FRAMES)
    ls_steering_withdraw_obstacle ();
}

void
ls_gl_experiments_lift (uint32_t kinds)
{
  LsGlContext *context = ls_gl_current_context;

  if (context == NULL)
    return;
  if ((kinds & LS_GL_SCISSOR) && context->scissor.n_saved > 0
      && ls_gl_context_is_reachable (context))
    ls_gl_scissor_restore (&context->scissor, &context->tools);
  if ((kinds & LS_GL_LODS) && context->mip_levels.changes != NULL
      && ls_gl_context_is_reachable (context))
    ls_gl_mip_levels_restore (&context->mip_levels, &context->driver, &context->tools);
}

void
ls_gl_experiments_yield (uint32_t kinds)
{
  if (kinds & ~used_state)
    used_state |= kinds;
  if (ls_gl_current_context != NULL && ls_gl_current_context->is_in_list)
    ls_gl_listed_state |= kinds;
  ls_gl_experiments_lift (kinds);
}

void
ls_gl_experiments_follow_binding (uint64_t first, uint64_t count)
{
  LsGlContext *context = ls_gl_current_context;

  if (context != NULL && context->is_in_list)
    ls_gl_listed_state |= LS_GL_LODS;
  else if (context != NULL && context->mip_levels.seen_units != 0
           && ls_gl_context_is_reachable (context))
    ls_gl_mip_levels_follow (&context->mip_levels, &context->driver, first, count);
}

/* No call can be slipped into a display list, so one that sets @kind itself is left alone. */
static bool
may_change (LsGlRole role, LsGlStateKind kind, bool is_supported)
{
  if (is_supported
      && (role != LS_GL_CALL_LIST || !(ls_gl_listed_state & (kind | LS_GL_OPEN_PRIMITIVE))))
    return true;
  ls_gl_experiments_lift (kind);
  ls_steering_report_obstacle (LS_OBSTACLE_UNSUPPORTED);
  return false;
}

static void
shrink_scissor (LsGlContext *context, LsGlRole role, int32_t size_px)
{
  if (may_change (role, LS_GL_SCISSOR, context->tools.n_scissors > 0))
    ls_gl_scissor_shrink (&context->scissor, &context->driver, &context->tools, size_px,
                          used_state & LS_GL_SCISSOR_ARRAY);
}

static void
shrink_textures (LsGlContext *context, LsGlRole role)
{
  if (may_change (role, LS_GL_LODS, context->tools.n_units > 0 && !(used_state & LS_GL_HANDLES))
      && ls_gl_mip_levels_shrink (&context->mip_levels, &context->driver, &context->tools))
    note (LS_OBSTACLE_NONE);
}

static void
lift_all_but (LsExperiment experiment)
{
  bool has_scissor =
      experiment == LS_EXPERIMENT_NO_DRAWS || experiment == LS_EXPERIMENT_TINY_SCISSOR;

  ls_gl_experiments_lift ((has_scissor ? 0 : LS_GL_SCISSOR)
                          | (experiment == LS_EXPERIMENT_TINY_TEXTURES ? 0 : LS_GL_LODS));
}

bool
ls_gl_experiments_admit (LsGlRole role)
{
  LsGlContext *context = ls_gl_current_context;
  LsExperiment experiment = ls_steering_get_experiment ();

  lift_all_but (experiment);
  if (experiment == LS_EXPERIMENT_NONE || !ls_gl_context_is_reachable (context))
    return true;
  switch (experiment)
    {
    case LS_EXPERIMENT_NO_DRAWS:
      if (role == LS_GL_DISPATCH || (role == LS_GL_DRAW && !context->has_feedback))
        return false;
      /* These also set state or fill buffers, which the program would miss for good. */
      shrink_scissor (context, role, 0);
      break;
    case LS_EXPERIMENT_TINY_SCISSOR:
      if (role != LS_GL_DISPATCH)
        shrink_scissor (context, role, 1);
      break;
    case LS_EXPERIMENT_TINY_TEXTURES:
      shrink_textures (context, role);
      break;
    default:
      break;
    }
  return true;
}

void
ls_gl_experiments_before_swap (const LsGlSurface *surface)
{
  ls_gl_experiments_lift (LS_GL_SCISSOR);
  if (ls_steering_get_experiment () == LS_EXPERIMENT_NO_VSYNC)
    note (ls_gl_vsync_switch_off (surface));
  else
    ls_gl_vsync_restore (surface);
  if (ls_steering_get_experiment () == LS_EXPERIMENT_TINY_TEXTURES)
    note (LS_OBSTACLE_NO_MIP_LEVELS);
  if (progress.obstacle != LS_OBSTACLE_NONE && !progress.has_effect
      && ++progress.n_frames >= N_PATIENT_FRAMES)
    ls_steering_report_obstacle (progress.obstacle);
  progress.experiment = ls_steering_get_experiment ();
}

void
ls_gl_experiments_begin_frame (void)
{
  LsExperiment experiment = ls_steering_get_experiment ();

  lift_all_but (experiment);
  /* A texture that stays bound may have been given levels. */
  if (ls_gl_current_context != NULL)
    ls_gl_current_context->mip_levels.seen_units = 0;
  if (progress.experiment == experiment)
    return;
  progress.n_frames = 0;
  progress.has_effect = false;
  progress.obstacle = LS_OBSTACLE_NONE;
}
