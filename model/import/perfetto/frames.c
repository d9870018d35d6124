#include "model/import/perfetto/frames.h"

/* An end follows its start at once, so more than a few are open only in a damaged trace. */
#define MAX_OPEN_FRAMES 65536

enum
{
  EXPECTED_DISPLAY = 1,
  ACTUAL_DISPLAY = 2,
  EXPECTED_SURFACE = 3,
  ACTUAL_SURFACE = 4,
  FRAME_END = 5
};
enum
{
  FRAME_COOKIE = 1,
  FRAME_TOKEN = 2,
  DISPLAY_PID = 3,
  DISPLAY_OUTCOME = 4,
  SURFACE_DISPLAY_TOKEN = 3,
  SURFACE_PID = 4,
  SURFACE_LAYER = 5,
  SURFACE_OUTCOME = 6
};
/* Counted from the first field of the outcome. */
enum
{
  OUTCOME_PRESENT,
  OUTCOME_IS_ON_TIME,
  OUTCOME_USES_GPU,
  OUTCOME_JANK
};

typedef struct
{
  LsIdKey key;
  LsTrack *track;
  gboolean is_actual;
  LsOccurrence start;
} Frame;

struct _LsPerfettoFrames
{
  LsBuilder *builder;
  GHashTable *open;
};

LsPerfettoFrames *
ls_perfetto_frames_new (LsBuilder *builder)
{
  LsPerfettoFrames *self = g_new (LsPerfettoFrames, 1);

  *self = (LsPerfettoFrames){ builder, ls_id_table_new (g_free) };
  return self;
}

void
ls_perfetto_frames_free (LsPerfettoFrames *self)
{
  g_hash_table_unref (self->open);
  g_free (self);
}

/* @end_ns may be LS_NO_TIME. */
static void
add_frame (const LsPerfettoFrames *self, const Frame *frame, gint64 end_ns)
{
  if (frame->is_actual)
    ls_builder_add_frame (self->builder, frame->track, &frame->start,
                          end_ns >= frame->start.time_ns ? end_ns - frame->start.time_ns
                                                         : LS_NO_TIME);
  else if (end_ns == LS_NO_TIME)
    ls_builder_add_unclosed_slice (self->builder, frame->track, &frame->start);
  else
    ls_builder_add_slice (self->builder, frame->track, &frame->start, end_ns);
}

void
ls_perfetto_frames_finish (LsPerfettoFrames *self)
{
  GHashTableIter iter;
  gpointer frame;

  for (g_hash_table_iter_init (&iter, self->open); g_hash_table_iter_next (&iter, &frame, NULL);)
    add_frame (self, frame, LS_NO_TIME);
  g_hash_table_remove_all (self->open);
}

static void
add_outcome (LsArguments *arguments, const LsWireMessage *start, guint first)
{
  static const char *const presents[] = { NULL, "on time", "late", "early", "dropped" };
  /* By bit. */
  static const char *const causes[] = { "none",
                                        "SurfaceFlinger scheduling",
                                        "prediction error",
                                        "display HAL",
                                        "SurfaceFlinger CPU deadline missed",
                                        "SurfaceFlinger GPU deadline missed",
                                        "app deadline missed",
                                        "buffer stuffing",
                                        "unknown",
                                        "SurfaceFlinger stuffing",
                                        "dropped",
                                        "not animating",
                                        "app resynced jitter",
                                        "display not on",
                                        "display mode change",
                                        "display power mode change" };
  guint64 present = ls_wire_get (start, first + OUTCOME_PRESENT);
  g_autoptr (GString) jank = g_string_new (NULL);

  if (present > 0 && present < G_N_ELEMENTS (presents))
    ls_arguments_add_text (arguments, "present", presents[present], -1);
  for (guint bit = 0; bit < G_N_ELEMENTS (causes); bit++)
    if (ls_wire_get (start, first + OUTCOME_JANK) >> bit & 1)
      g_string_append_printf (jank, "%s%s", jank->len > 0 ? ", " : "", causes[bit]);
  if (jank->len > 0)
    ls_arguments_add_text (arguments, "jank", jank->str, -1);
  for (guint i = OUTCOME_IS_ON_TIME; i <= OUTCOME_USES_GPU; i++)
    if (ls_wire_has (start, first + i))
      ls_arguments_add_text (arguments,
                             i == OUTCOME_USES_GPU ? "gpu_composition" : "on_time_finish",
                             ls_wire_get (start, first + i) ? "true" : "false", -1);
}

static void
describe (Frame *frame, const LsPerfettoPacket *packet, const LsWireMessage *start, guint kind)
{
  gboolean is_surface = kind == EXPECTED_SURFACE || kind == ACTUAL_SURFACE;
  const LsGroup *group = ls_processes_get_group (
      packet->processes, ls_perfetto_get_id (start, is_surface ? SURFACE_PID : DISPLAY_PID));
  g_autofree char *layer = is_surface ? ls_wire_dup_text (ls_wire_get_bytes (start, SURFACE_LAYER))
                                      : g_strdup ("Display");

  frame->is_actual = kind == ACTUAL_DISPLAY || kind == ACTUAL_SURFACE;
  frame->track =
      frame->is_actual
          ? ls_processes_get_named (packet->processes, group, LS_LANE_FRAMES, layer)
          : ls_processes_get_named (packet->processes, group, LS_LANE_ASYNC, "Expected frames");
  ls_arguments_add_integer (packet->arguments, "token", (gint64) ls_wire_get (start, FRAME_TOKEN));
  if (is_surface)
    ls_arguments_add_integer (packet->arguments, "display_token",
                              (gint64) ls_wire_get (start, SURFACE_DISPLAY_TOKEN));
  if (frame->is_actual)
    add_outcome (packet->arguments, start, is_surface ? SURFACE_OUTCOME : DISPLAY_OUTCOME);
  frame->start.args = ls_arguments_store (packet->arguments, packet->builder);
  frame->start.label = ls_builder_intern_label (packet->builder, frame->is_actual ? "Frame" : layer,
                                                "frame timeline", LS_LABEL_SLICE);
}

static void
add_edge (LsPerfettoFrames *self, const LsPerfettoPacket *packet, const LsWireMessage *edge,
          guint kind, gint64 time_ns)
{
  guint64 cookie = ls_wire_get (edge, FRAME_COOKIE);
  Frame *frame = ls_id_table_find (self->open, 0, cookie);

  if (frame != NULL)
    {
      add_frame (self, frame, kind == FRAME_END ? time_ns : LS_NO_TIME);
      g_hash_table_remove (self->open, frame);
    }
  else if (kind == FRAME_END)
    ls_perfetto_complain (packet, LS_PROBLEM_STRAY_END, "frame");
  if (kind == FRAME_END)
    return;
  if (g_hash_table_size (self->open) == MAX_OPEN_FRAMES)
    ls_perfetto_frames_finish (self);
  frame = ls_id_table_ensure (self->open, 0, cookie, sizeof *frame);
  frame->start = (LsOccurrence){ time_ns, .offset = packet->offset };
  describe (frame, packet, edge, kind);
}

void
ls_perfetto_frames_add_event (LsPerfettoFrames *self, const LsPerfettoPacket *packet,
                              const LsWireMessage *event)
{
  gint64 time_ns;
  LsWireMessage edge;

  /* Taken at its word, a time that was left at 0 would stretch the capture back to the boot. */
  if (packet->has_time && packet->clock_ns == 0)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART, "frames without a time");
      return;
    }
  time_ns = ls_perfetto_get_time (packet);
  for (guint kind = EXPECTED_DISPLAY; kind <= FRAME_END && time_ns != LS_NO_TIME; kind++)
    if (ls_wire_has (event, kind)
        && ls_perfetto_parse (packet, &edge, ls_wire_get_bytes (event, kind)))
      add_edge (self, packet, &edge, kind, time_ns);
}
