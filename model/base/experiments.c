#include "model/base/experiments.h"

#include <glib/gi18n.h>

static const char *const experiment_ids[LS_N_EXPERIMENTS] = { LS_EXPERIMENT_IDS };
static const char *const obstacle_ids[LS_N_OBSTACLES] = { LS_OBSTACLE_IDS };

static const struct
{
  const char *title;
  const char *question;
} experiments[LS_N_EXPERIMENTS] = {
  [LS_EXPERIMENT_NONE] = { N_ ("Baseline"), N_ ("Leaves the program as it is") },
  [LS_EXPERIMENT_NO_DRAWS] = { N_ ("No Draws"),
                               N_ ("Skips all draws and dispatches: is the CPU the limit?") },
  [LS_EXPERIMENT_TINY_SCISSOR] = { N_ ("Tiny Scissor"),
                                   N_ ("Draws almost no pixels: is pixel work the limit?") },
  [LS_EXPERIMENT_TINY_TEXTURES] = { N_ ("Tiny Textures"),
                                    N_ ("Samples only the smallest mip levels: is texture "
                                        "bandwidth the limit?") },
  [LS_EXPERIMENT_NO_VSYNC] = { N_ ("No Vsync"), N_ ("Stops waiting for the display: is its refresh "
                                                    "rate the limit?") },
};

static const char *const explanations[LS_N_OBSTACLES] = {
  [LS_OBSTACLE_RECORDED_ONCE] =
      N_ ("The program reuses commands that it recorded before the experiment began."),
  [LS_OBSTACLE_SAMPLERS_MADE] = N_ ("The program made its samplers before the experiment began."),
  [LS_OBSTACLE_SWAP_CHAIN_MADE] =
      N_ ("The program made its swap chain before the experiment began."),
  [LS_OBSTACLE_UNSUPPORTED] =
      N_ ("This cannot be done with this driver, or with the way the program uses it."),
  [LS_OBSTACLE_NO_MIP_LEVELS] = N_ ("The program’s textures have no smaller mip levels."),
  [LS_OBSTACLE_VSYNC_IS_OFF] = N_ ("The program already runs without vsync."),
  [LS_OBSTACLE_LINGERS] =
      N_ ("What the program made during an earlier experiment is still in use, and still altered."),
};

/* -1 for none. */
static int
find_id (const char *const *ids, int n_ids, const char *id)
{
  for (int i = 0; i < n_ids; i++)
    if (g_strcmp0 (ids[i], id) == 0)
      return i;
  return -1;
}

const char *
ls_experiment_get_id (LsExperiment experiment)
{
  g_return_val_if_fail (experiment < LS_N_EXPERIMENTS, "");

  return experiment_ids[experiment];
}

gboolean
ls_experiment_parse (const char *id, LsExperiment *experiment)
{
  int index = find_id (experiment_ids, LS_N_EXPERIMENTS, id);

  if (index >= 0)
    *experiment = (LsExperiment) index;
  return index >= 0;
}

const char *
ls_experiment_get_title (LsExperiment experiment)
{
  g_return_val_if_fail (experiment < LS_N_EXPERIMENTS, "");

  return _ (experiments[experiment].title);
}

const char *
ls_experiment_get_question (LsExperiment experiment)
{
  g_return_val_if_fail (experiment < LS_N_EXPERIMENTS, "");

  return _ (experiments[experiment].question);
}

const char *
ls_obstacle_get_id (LsObstacle obstacle)
{
  g_return_val_if_fail (obstacle < LS_N_OBSTACLES, "");

  return obstacle_ids[obstacle];
}

gboolean
ls_obstacle_parse (const char *id, LsObstacle *obstacle)
{
  int index = find_id (obstacle_ids, LS_N_OBSTACLES, id);

  if (index >= 0)
    *obstacle = (LsObstacle) index;
  return index >= 0;
}

const char *
ls_obstacle_explain (LsObstacle obstacle)
{
  g_return_val_if_fail (obstacle < LS_N_OBSTACLES, "");

  return obstacle == LS_OBSTACLE_NONE ? "" : _ (explanations[obstacle]);
}

gboolean
ls_obstacle_yields_to_restart (LsObstacle obstacle)
{
  return obstacle == LS_OBSTACLE_RECORDED_ONCE || obstacle == LS_OBSTACLE_SAMPLERS_MADE
         || obstacle == LS_OBSTACLE_SWAP_CHAIN_MADE || obstacle == LS_OBSTACLE_LINGERS;
}
