#include "model/import/etl/presents.h"

#include "model/import/arguments.h"

/* Such a call only asks whether the window is visible. */
#define DXGI_PRESENT_TEST 0x01

/* Where a present was logged, from worst to best. */
typedef enum
{
  LEVEL_FLIP,
  LEVEL_KERNEL,
  LEVEL_RUNTIME,
  N_LEVELS
} Level;

typedef struct
{
  LsIdKey key;
  Level best_level;
} Presenter;

typedef struct
{
  LsIdKey key;
  const Presenter *presenter;
  Level level;
  LsTrack *track;
  LsOccurrence latest;
} Stream;

struct _LsEtlPresents
{
  LsBuilder *builder;
  LsEtlSystem *system;
  GHashTable *presenters;
  GHashTable *streams;
  LsArguments *arguments;
};

LsEtlPresents *
ls_etl_presents_new (LsBuilder *builder, LsEtlSystem *system)
{
  LsEtlPresents *self = g_new (LsEtlPresents, 1);

  *self = (LsEtlPresents){ builder, system, ls_id_table_new (g_free), ls_id_table_new (g_free),
                           ls_arguments_new () };
  return self;
}

void
ls_etl_presents_free (LsEtlPresents *self)
{
  g_hash_table_unref (self->presenters);
  g_hash_table_unref (self->streams);
  ls_arguments_free (self->arguments);
  g_free (self);
}

/* With the arguments gathered so far. */
static LsOccurrence
make_occurrence (LsEtlPresents *self, const LsEtlEvent *event, const char *name,
                 const char *category)
{
  return (LsOccurrence){
    .time_ns = event->time_ns,
    .label = name ? ls_builder_intern_label (self->builder, name, category, LS_LABEL_SLICE) : 0,
    .args = ls_arguments_store (self->arguments, self->builder),
    .offset = event->offset,
  };
}

static LsTrack *
get_track (LsEtlPresents *self, const LsEtlEvent *event)
{
  return ls_etl_system_get_thread (self->system, event->pid, event->tid)->track;
}

static void
start_frame (LsEtlPresents *self, const LsEtlEvent *event, Level level, guint64 target)
{
  static const char *const targets[N_LEVELS] = { "display", "window", "swap chain" };
  const LsGroup *group = ls_etl_system_get_process (self->system, event->pid)->group;
  Presenter *presenter = ls_id_table_ensure (self->presenters, 0, group->index, sizeof (Presenter));
  Stream *stream;

  if (level < presenter->best_level)
    return;
  presenter->best_level = level;
  stream = ls_id_table_ensure (self->streams, target, (guint64) group->index * N_LEVELS + level,
                               sizeof (Stream));
  if (stream->track == NULL)
    {
      g_autofree char *id = g_strdup_printf (
          level == LEVEL_FLIP ? "%" G_GUINT64_FORMAT : "0x%" G_GINT64_MODIFIER "x", target);
      g_autofree char *name = g_strdup_printf ("Frames of %s %s", targets[level], id);

      stream->track = ls_builder_add_track (self->builder, LS_LANE_FRAMES, group, id);
      stream->presenter = presenter;
      stream->level = level;
      ls_track_set_name (stream->track, name);
    }
  else
    ls_builder_add_frame (self->builder, stream->track, &stream->latest,
                          event->time_ns - stream->latest.time_ns);
  stream->latest = make_occurrence (self, event, "Frame", "");
}

static void
begin_call (LsEtlPresents *self, LsEtlEvent *event)
{
  gboolean is_dxgi = event->kind == LS_ETL_API_PRESENT_START;
  guint64 swap_chain = ls_etl_take_pointer (&event->fields);
  guint32 flags = ls_etl_take_32 (&event->fields);
  guint32 sync_interval = is_dxgi ? ls_etl_take_32 (&event->fields) : 0;
  LsOccurrence start;

  if (event->fields.is_short)
    return;
  ls_arguments_add_hex (self->arguments, "swap chain", swap_chain);
  ls_arguments_add_hex (self->arguments, "flags", flags);
  if (is_dxgi)
    ls_arguments_add_integer (self->arguments, "sync interval", (gint32) sync_interval);
  start = is_dxgi ? make_occurrence (self, event, "IDXGISwapChain::Present", "dxgi")
                  : make_occurrence (self, event, "IDirect3DSwapChain9::Present", "d3d9");
  ls_builder_begin_slice (self->builder, get_track (self, event), &start);
  if (!is_dxgi || !(flags & DXGI_PRESENT_TEST))
    start_frame (self, event, LEVEL_RUNTIME, swap_chain);
}

static void
end_call (LsEtlPresents *self, LsEtlEvent *event)
{
  guint32 result = ls_etl_take_32 (&event->fields);
  LsOccurrence end;

  if (result != 0)
    ls_arguments_add_hex (self->arguments, "result", result);
  end = make_occurrence (self, event, NULL, NULL);
  ls_builder_end_slice (self->builder, get_track (self, event), &end);
}

static void
add_kernel_present (LsEtlPresents *self, LsEtlEvent *event)
{
  gboolean is_flip = event->kind != LS_ETL_KERNEL_PRESENT;
  guint32 plane = 0;
  guint64 target;
  LsOccurrence instant;

  /* The context's handle, or a flip's DMA buffer. */
  if (event->kind != LS_ETL_PLANE_FLIP)
    ls_etl_skip (&event->fields, is_flip ? event->fields.pointer_bytes : 4);
  target = is_flip ? ls_etl_take_32 (&event->fields) : ls_etl_take_pointer (&event->fields);
  if (event->kind == LS_ETL_PLANE_FLIP)
    plane = ls_etl_take_32 (&event->fields);
  if (event->fields.is_short)
    return;
  ls_arguments_add_hex (self->arguments, is_flip ? "display" : "window", target);
  instant = make_occurrence (self, event, is_flip ? "Flip" : "Present", "DxgKrnl");
  ls_builder_add_instant (self->builder, get_track (self, event), &instant);
  if (plane == 0)
    start_frame (self, event, is_flip ? LEVEL_FLIP : LEVEL_KERNEL, target);
}

void
ls_etl_presents_add (LsEtlPresents *self, LsEtlEvent *event)
{
  if (event->kind == LS_ETL_API_PRESENT_START || event->kind == LS_ETL_D3D9_PRESENT_START)
    begin_call (self, event);
  else if (event->kind == LS_ETL_API_PRESENT_STOP)
    end_call (self, event);
  else
    add_kernel_present (self, event);
}

void
ls_etl_presents_finish (LsEtlPresents *self)
{
  GHashTableIter iter;
  Stream *stream;

  g_hash_table_iter_init (&iter, self->streams);
  while (g_hash_table_iter_next (&iter, (gpointer *) &stream, NULL))
    if (stream->level == stream->presenter->best_level)
      ls_builder_add_frame (self->builder, stream->track, &stream->latest, LS_NO_TIME);
}
