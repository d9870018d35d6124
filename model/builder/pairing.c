/* Turns begins and ends into slices, with a stack for each key. */
#include "model/builder/builder-private.h"

/* Keeps the search for a begin by name from growing with the square of the open begins. */
#define MAX_NAME_SEARCH 256
#define MAX_PAIR_RANK 125

/* @end is NULL for a begin that was never closed. */
static void
add_pair (LsBuilder *self, const LsRecord *begin, const LsRecord *end, guint depth)
{
  LsRecord slice = *begin;

  slice.key = begin->subkey;
  slice.subkey = ls_subkey_of_duration (end ? end->subkey - begin->subkey : LS_DURATION_MAX);
  slice.rank = (guint16) MIN (depth, MAX_PAIR_RANK);
  slice.flags = end ? 0 : LS_WAITING_UNCLOSED;
  slice.extra = end ? end->args : 0;
  if (end != NULL)
    {
      self->last_ns = MAX (self->last_ns, end->subkey);
      slice.value = begin->value ? begin->value : end->value;
    }
  ls_sorter_push (ls_builder_get_track (self, begin->extra)->events, &slice);
}

static void
abandon (LsBuilder *self, GArray *open)
{
  for (guint depth = 0; depth < open->len; depth++)
    add_pair (self, &g_array_index (open, LsRecord, depth), NULL, depth);
  g_array_set_size (open, 0);
}

/* The depth of the latest begin named @name, or with any name if that is 0; -1 if there is none. */
static gint64
find_begin (const LsBuilder *self, const GArray *open, guint32 name)
{
  gint64 lowest = MAX ((gint64) open->len - MAX_NAME_SEARCH, 0);

  for (gint64 depth = (gint64) open->len - 1; depth >= lowest; depth--)
    if (name == 0
        || ls_capture_get_label (self->capture, g_array_index (open, LsRecord, depth).label)->name
               == name)
      return depth;
  return -1;
}

static void
close_slice (LsBuilder *self, GArray *open, const LsRecord *end, gboolean match_names)
{
  gint64 depth = find_begin (
      self, open, match_names ? ls_capture_get_label (self->capture, end->label)->name : 0);

  if (depth < 0)
    {
      ls_builder_complain (self, LS_PROBLEM_STRAY_END, end);
      return;
    }
  add_pair (self, &g_array_index (open, LsRecord, depth), end, (guint) depth);
  g_array_remove_index (open, (guint) depth);
}

void
ls_builder_pair_edges (LsBuilder *self, LsSorter *edges, gboolean match_names)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (LsRecord));
  LsRecord edge;

  for (guint64 step = 0; !ls_builder_should_stop (self, step) && ls_sorter_next (edges, &edge);
       step++)
    {
      if (open->len > 0 && g_array_index (open, LsRecord, 0).key != edge.key)
        abandon (self, open);
      if (edge.flags & LS_WAITING_END)
        close_slice (self, open, &edge, match_names);
      else
        g_array_append_val (open, edge);
    }
  abandon (self, open);
}

void
ls_builder_pair_track (LsBuilder *self, LsTrack *track)
{
  if (track->edges != NULL)
    ls_builder_pair_edges (self, g_steal_pointer (&track->edges), FALSE);
}
