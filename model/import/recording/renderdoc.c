/* The records of the frames that RenderDoc captured. */
#include "model/import/recording/renderdoc-records.h"
#include "model/import/recording/replay.h"
#include "model/store/renderdoc-frames.h"

static gpointer
renderdoc_new (LsReplay *replay)
{
  return replay;
}

/* NULL unless the record holds a whole one. */
static char *
dup_picture (const LsEntry *entry)
{
  guint64 width_px = ls_entry_get_number (entry, LS_RENDERDOC_FIELD_WIDTH);
  guint64 height_px = ls_entry_get_number (entry, LS_RENDERDOC_FIELD_HEIGHT);
  gsize offset = strnlen (ls_entry_get_bytes (entry), entry->n_bytes) + 1;
  LsThumbnail picture = { (guint) width_px, (guint) height_px };

  if (MIN (width_px, height_px) == 0 || MAX (width_px, height_px) > LS_THUMBNAIL_MAX_PX
      || offset + ls_thumbnail_measure (&picture) != entry->n_bytes)
    return NULL;
  picture.pixels = (guint8 *) ls_entry_get_bytes (entry) + offset;
  return ls_thumbnail_dup_text (&picture);
}

static guint32
store_arguments (LsReplay *replay, const LsEntry *entry)
{
  g_autofree char *path = ls_entry_dup_text (entry, 0);
  g_autofree char *picture = dup_picture (entry);

  ls_arguments_add_text (replay->arguments, LS_RENDERDOC_KEY_FILE, path, -1);
  if (picture != NULL)
    ls_arguments_add_text (replay->arguments, LS_RENDERDOC_KEY_PICTURE, picture, -1);
  return ls_arguments_store (replay->arguments, replay->builder);
}

static gboolean
renderdoc_add (gpointer data, const LsEntry *entry)
{
  LsReplay *replay = data;
  LsOccurrence start = { .offset = replay->offset };
  guint64 duration_ns;

  if (entry->kind != LS_ENTRY_RENDERDOC || entry->time_ns < replay->start_ns)
    return TRUE;
  duration_ns = ls_entry_get_number (entry, LS_RENDERDOC_FIELD_DURATION);
  if (duration_ns > (guint64) entry->time_ns)
    return FALSE;
  start.time_ns = MAX (entry->time_ns - (gint64) duration_ns, replay->start_ns);
  start.label =
      ls_builder_intern_label (replay->builder, "Captured frame", "renderdoc", LS_LABEL_ANNOTATION);
  start.args = store_arguments (replay, entry);
  ls_builder_add_slice (
      replay->builder,
      ls_processes_get_named (replay->processes,
                              ls_processes_get_group (replay->processes, entry->pid), LS_LANE_ASYNC,
                              LS_RENDERDOC_LANE_NAME),
      &start, entry->time_ns);
  return TRUE;
}

static void
renderdoc_finish (gpointer data)
{
}

const LsReplayPart ls_replay_renderdoc = { renderdoc_new, renderdoc_add, renderdoc_finish };
