#include "model/store/lane.h"

#include <glib/gi18n.h>

void
ls_group_free (LsGroup *self)
{
  g_free (self->id);
  g_free (self->name);
  g_free (self->detail);
  g_free (self);
}

static char *
dup_group_name (const LsGroup *self)
{
  if (self->kind == LS_GROUP_SYSTEM)
    return g_strdup (_ ("System"));
  if (self->kind == LS_GROUP_CPU)
    return g_strdup (_ ("CPU"));
  if (self->name != NULL && self->id != NULL && self->kind == LS_GROUP_PROCESS)
    return g_strdup_printf ("%s (%s)", self->name, self->id);
  if (self->name != NULL)
    return g_strdup (self->name);
  if (self->kind == LS_GROUP_GPU)
    return self->id ? g_strdup_printf (_ ("GPU %s"), self->id) : g_strdup (_ ("GPU"));
  return self->id ? g_strdup_printf (_ ("Process %s"), self->id) : g_strdup (_ ("Process"));
}

char *
ls_group_dup_title (const LsGroup *self)
{
  g_autofree char *name = dup_group_name (self);

  return self->detail ? g_strdup_printf ("%s · %s", name, self->detail) : g_steal_pointer (&name);
}

int
ls_group_kind_get_rank (LsGroupKind kind)
{
  static const int ranks[LS_N_GROUP_KINDS] = {
    [LS_GROUP_GPU] = 0, [LS_GROUP_CPU] = 1, [LS_GROUP_PROCESS] = 2, [LS_GROUP_SYSTEM] = 3
  };

  return ranks[kind];
}

LsLane *
ls_lane_new (LsLaneKind kind, const LsGroup *group)
{
  LsLane *self = g_new0 (LsLane, 1);

  self->kind = kind;
  self->group = group;
  self->rows = g_ptr_array_new ();
  return self;
}

void
ls_lane_free (LsLane *self)
{
  g_free (self->id);
  g_free (self->name);
  g_free (self->api);
  g_ptr_array_unref (self->rows);
  g_free (self);
}

static char *
dup_own_name (const LsLane *self)
{
  if (self->name != NULL)
    return g_strdup (self->name);
  switch (self->kind)
    {
    case LS_LANE_GPU:
      return self->id ? g_strdup_printf (_ ("Stream %s"), self->id) : g_strdup (_ ("Stream"));
    case LS_LANE_ASYNC:
      return g_strdup (_ ("Async"));
    case LS_LANE_MARKS:
      return g_strdup (_ ("Marks"));
    case LS_LANE_COUNTER:
      return g_strdup (_ ("Counter"));
    case LS_LANE_FRAMES:
      return g_strdup (_ ("Frames"));
    case LS_LANE_CORE:
      return g_strdup_printf (_ ("Core %s"), self->id ? self->id : "?");
    default:
      return self->id ? g_strdup_printf (_ ("Thread %s"), self->id) : g_strdup (_ ("Thread"));
    }
}

char *
ls_lane_dup_title (const LsLane *self)
{
  if (self->kind != LS_LANE_API)
    return dup_own_name (self);
  /* Translators: %s is the name of an API, such as Vulkan or CUDA. */
  return self->api ? g_strdup_printf (_ ("%s calls"), self->api) : g_strdup (_ ("API calls"));
}

char *
ls_lane_dup_full_title (const LsLane *self)
{
  g_autofree char *name = dup_own_name (self);
  g_autofree char *title = ls_lane_dup_title (self);

  return self->kind == LS_LANE_API ? g_strdup_printf ("%s · %s", name, title)
                                   : g_steal_pointer (&name);
}

const char *
ls_lane_kind_get_id (LsLaneKind kind)
{
  static const char *const ids[LS_N_LANE_KINDS] = {
    [LS_LANE_THREAD] = "thread", [LS_LANE_API] = "api",     [LS_LANE_GPU] = "gpu",
    [LS_LANE_ASYNC] = "async",   [LS_LANE_MARKS] = "marks", [LS_LANE_COUNTER] = "counter",
    [LS_LANE_FRAMES] = "frames", [LS_LANE_CORE] = "core",
  };

  return ids[kind];
}
