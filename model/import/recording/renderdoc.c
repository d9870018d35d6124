/* The records of the frames that RenderDoc captured. */
#include "model/base/id-table.h"
#include "model/import/recording/renderdoc-records.h"
#include "model/import/recording/replay.h"
#include "model/store/renderdoc-frames.h"

/* A capture is reported a frame after it has ended at most, but there may be several swap chains.
 */
#define N_PRESENTS 8

typedef struct
{
  LsIdKey key;
  gint64 times_ns[N_PRESENTS];
  guint n_presents;
} Presents;

typedef struct
{
  LsReplay *replay;
  GHashTable *presents; /* by process */
} Renderdoc;

static gpointer
renderdoc_new (LsReplay *replay)
{
  Renderdoc self = { replay, ls_id_table_new (g_free) };

  return g_memdup2 (&self, sizeof self);
}

static Presents *
get_presents (Renderdoc *self, const LsEntry *entry)
{
  return ls_id_table_ensure (self->presents, 0, (guint64) entry->pid, sizeof (Presents));
}

/* The record's times are from just after the presents, and its slice is to be exactly the frame. */
static gint64
snap (const Presents *presents, gint64 time_ns)
{
  gint64 latest_ns = 0;

  for (guint i = 0; i < N_PRESENTS; i++)
    if (presents->times_ns[i] <= time_ns)
      latest_ns = MAX (latest_ns, presents->times_ns[i]);
  return latest_ns > 0 ? latest_ns : time_ns;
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
add_capture (LsReplay *replay, const Presents *presents, const LsEntry *entry)
{
  guint64 duration_ns = ls_entry_get_number (entry, LS_RENDERDOC_FIELD_DURATION);
  gint64 end_ns = snap (presents, entry->time_ns);
  LsOccurrence start = { .offset = replay->offset };
  LsTrack *track;

  if (duration_ns > (guint64) entry->time_ns)
    return FALSE;
  if (end_ns < replay->start_ns)
    return TRUE;
  start.time_ns =
      CLAMP (snap (presents, entry->time_ns - (gint64) duration_ns), replay->start_ns, end_ns);
  start.label =
      ls_builder_intern_label (replay->builder, "Captured frame", "", LS_LABEL_ANNOTATION);
  start.args = store_arguments (replay, entry);
  track = ls_processes_get_named (replay->processes,
                                  ls_processes_get_group (replay->processes, entry->pid),
                                  LS_LANE_ASYNC, LS_RENDERDOC_LANE_NAME);
  ls_builder_add_slice (replay->builder, track, &start, end_ns);
  return TRUE;
}

static gboolean
renderdoc_add (gpointer data, const LsEntry *entry)
{
  Renderdoc *self = data;

  if (entry->kind == LS_ENTRY_PRESENT)
    {
      Presents *presents = get_presents (self, entry);

      presents->times_ns[presents->n_presents++ % N_PRESENTS] = entry->time_ns;
    }
  return entry->kind != LS_ENTRY_RENDERDOC
         || add_capture (self->replay, get_presents (self, entry), entry);
}

static void
renderdoc_finish (gpointer data)
{
  g_hash_table_unref (((Renderdoc *) data)->presents);
  g_free (data);
}

const LsReplayPart ls_replay_renderdoc = { renderdoc_new, renderdoc_add, renderdoc_finish };
