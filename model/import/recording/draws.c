#include "model/import/recording/draws.h"

#include <math.h>

#include "model/base/id-table.h"
#include "model/base/varint.h"
#include "model/store/stored-draws.h"

/* These bound what a small record can add to every draw. */
#define MAX_NAME_CHARACTERS 200
#define MAX_KEY_CHARACTERS 64
#define MAX_STATISTICS 128
#define MAX_DESCRIPTIONS 256
#define MAX_DESCRIPTION_CHARACTERS 256

static const char *const part_ids[] = { LS_DRAW_PART_IDS };
static const char *const gap_ids[] = { LS_DRAW_GAP_IDS };

G_STATIC_ASSERT (G_N_ELEMENTS (part_ids) == LS_N_DRAW_PARTS);
G_STATIC_ASSERT (G_N_ELEMENTS (gap_ids) == LS_N_DRAW_GAPS);

typedef struct
{
  LsIdKey key;
  GPtrArray *names; /* of its statistics */
  double values[MAX_STATISTICS];
} Shader;

typedef struct
{
  LsIdKey key;
  char *name;
} Counter;

typedef struct
{
  LsIdKey key;
  guint n_draws;
  guint n_passes;
  const LsGroup *gpu;
  LsRange span; /* of its draws */
} Frame;

struct _LsReadDraw
{
  gint32 pid;
  LsOccurrence start;
  guint64 frame;
  char *pass;
  LsArguments *figures;
};

typedef struct
{
  const LsGroup *gpu;
  LsTrack *queue;
  LsRange span;
  LsReadDraw *draw;
  guint number; /* of a pass in its frame, once it has a draw */
} Placed;

struct _LsDrawReplay
{
  LsReplay *replay;
  GHashTable *shaders;
  GHashTable *counters;
  GHashTable *frames;
  GPtrArray *frame_list; /* the same, in the order they were met */
  GHashTable *described; /* the names in @descriptions */
  LsArguments *descriptions;
  GArray *placed;
  gboolean has_placed_draw;
  gboolean has_gap[LS_N_DRAW_PARTS][LS_N_DRAW_GAPS];
};

static void
free_shader (gpointer shader)
{
  g_ptr_array_unref (((Shader *) shader)->names);
  g_free (shader);
}

static void
free_counter (gpointer counter)
{
  g_free (((Counter *) counter)->name);
  g_free (counter);
}

LsDrawReplay *
ls_draw_replay_new (LsReplay *replay)
{
  LsDrawReplay self = { replay,
                        ls_id_table_new (free_shader),
                        ls_id_table_new (free_counter),
                        ls_id_table_new (g_free),
                        g_ptr_array_new (),
                        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                        ls_arguments_new (),
                        g_array_new (FALSE, FALSE, sizeof (Placed)) };

  return g_memdup2 (&self, sizeof self);
}

static void
mark_frame (gpointer item, gpointer data)
{
  const Frame *frame = item;
  const LsDrawReplay *self = data;
  LsReplay *replay = self->replay;
  g_autofree char *name = g_strdup_printf ("Draws of frame %" G_GUINT64_FORMAT, frame->key.id);
  LsOccurrence mark = { frame->span.start_ns,
                        ls_builder_intern_label (replay->builder, name, LS_DETAILED_FRAME_CATEGORY,
                                                 LS_LABEL_ANNOTATION),
                        .offset = replay->offset };

  ls_arguments_add_object (replay->arguments, LS_DRAW_KEY_DESCRIPTIONS, self->descriptions);
  mark.args = ls_arguments_store (replay->arguments, replay->builder);
  ls_builder_add_slice (replay->builder,
                        ls_processes_get_named (replay->processes, frame->gpu, LS_LANE_ASYNC,
                                                LS_DETAILED_FRAMES_LANE_NAME),
                        &mark, frame->span.end_ns);
}

void
ls_draw_replay_finish (LsDrawReplay *self)
{
  g_ptr_array_foreach (self->frame_list, mark_frame, self);
  g_ptr_array_unref (self->frame_list);
  g_hash_table_unref (self->shaders);
  g_hash_table_unref (self->counters);
  g_hash_table_unref (self->frames);
  g_hash_table_unref (self->described);
  ls_arguments_free (self->descriptions);
  g_array_unref (self->placed);
  g_free (self);
}

static char *
dup_start (const char *text, glong max_characters)
{
  return g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), max_characters));
}

static char *
dup_text (const LsEntry *entry, guint index, glong max_characters)
{
  g_autofree char *text = ls_entry_dup_text (entry, index);

  return dup_start (text, max_characters);
}

static void
add_description (LsDrawReplay *self, const char *name, const LsEntry *entry)
{
  g_autofree char *description = dup_text (entry, 2, MAX_DESCRIPTION_CHARACTERS);

  if (*description != '\0' && g_hash_table_size (self->described) < MAX_DESCRIPTIONS
      && g_hash_table_add (self->described, g_strdup (name)))
    ls_arguments_add_text (self->descriptions, name, description, -1);
}

static gboolean
add_gap (LsDrawReplay *self, guint64 part, guint64 gap)
{
  g_autofree char *value = NULL;

  if (part >= LS_N_DRAW_PARTS || gap >= LS_N_DRAW_GAPS)
    return FALSE;
  value = g_strconcat (part_ids[part], ": ", gap_ids[gap], NULL);
  if (!self->has_gap[part][gap])
    ls_builder_add_property (self->replay->builder, LS_DRAW_GAP_PROPERTY, value);
  self->has_gap[part][gap] = TRUE;
  return TRUE;
}

/* A handle may be used again, so a statistic replaces the one of its name. */
static gboolean
add_statistic (LsDrawReplay *self, const LsEntry *entry)
{
  g_autofree char *stage = dup_text (entry, 0, MAX_KEY_CHARACTERS);
  g_autofree char *own_name = dup_text (entry, 1, MAX_KEY_CHARACTERS);
  g_autofree char *name = g_strconcat (stage, *stage != '\0' ? ": " : "", own_name, NULL);
  double value = ls_double_of_bits (ls_entry_get_number (entry, LS_STATISTIC_FIELD_VALUE));
  Shader *shader;
  guint index;

  if (!isfinite (value) || *own_name == '\0')
    return FALSE;
  shader =
      ls_id_table_ensure (self->shaders, (guint64) entry->pid,
                          ls_entry_get_number (entry, LS_STATISTIC_FIELD_SHADER), sizeof *shader);
  if (shader->names == NULL)
    shader->names = g_ptr_array_new_with_free_func (g_free);
  if (!g_ptr_array_find_with_equal_func (shader->names, name, g_str_equal, &index))
    {
      index = shader->names->len;
      if (index == MAX_STATISTICS)
        return FALSE;
      g_ptr_array_add (shader->names, g_strdup (name));
    }
  shader->values[index] = value;
  add_description (self, name, entry);
  return TRUE;
}

static guint64
make_counter_scope (const LsEntry *entry, guint64 index)
{
  return (guint64) entry->pid * LS_MAX_DRAW_COUNTERS + index;
}

static gboolean
add_counter (LsDrawReplay *self, const LsEntry *entry)
{
  guint64 index = ls_entry_get_number (entry, LS_DRAW_COUNTER_FIELD_INDEX);
  g_autofree char *name = dup_text (entry, 0, MAX_KEY_CHARACTERS);
  g_autofree char *unit = dup_text (entry, 1, MAX_KEY_CHARACTERS);
  Counter *counter;

  if (index >= LS_MAX_DRAW_COUNTERS || *name == '\0')
    return FALSE;
  counter = ls_id_table_ensure (self->counters, make_counter_scope (entry, index),
                                ls_entry_get_number (entry, LS_DRAW_COUNTER_FIELD_QUEUE),
                                sizeof *counter);
  g_free (counter->name);
  counter->name = *unit != '\0' ? g_strdup_printf ("%s [%s]", name, unit) : g_strdup (name);
  add_description (self, counter->name, entry);
  return TRUE;
}

gboolean
ls_draw_replay_describe (LsDrawReplay *self, const LsEntry *entry)
{
  if (entry->kind == LS_ENTRY_DRAW_GAP)
    return add_gap (self, ls_entry_get_number (entry, 0), ls_entry_get_number (entry, 1));
  return entry->kind == LS_ENTRY_DRAW_COUNTER ? add_counter (self, entry)
                                              : add_statistic (self, entry);
}

/* Negative if it was not measured. */
static gint64
get_count (const LsEntry *entry, guint field)
{
  return field < entry->n_numbers ? (gint64) ls_entry_get_number (entry, field) : -1;
}

static void
write_counts (LsArguments *out, const LsEntry *entry)
{
  static const char *const keys[] = { LS_DRAW_KEY_WIDTH,     LS_DRAW_KEY_HEIGHT,
                                      LS_DRAW_KEY_VERTICES,  LS_DRAW_KEY_PRIMITIVES,
                                      LS_DRAW_KEY_FRAGMENTS, LS_DRAW_KEY_INVOCATIONS };
  gint64 width = get_count (entry, LS_DRAW_FIELD_TARGET_WIDTH);
  gint64 height = get_count (entry, LS_DRAW_FIELD_TARGET_HEIGHT);
  gint64 fragments = get_count (entry, LS_DRAW_FIELD_FRAGMENTS);
  gboolean is_dispatch = ls_entry_get_number (entry, LS_DRAW_FIELD_IS_DISPATCH) != 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      guint field = LS_DRAW_FIELD_TARGET_WIDTH + i;

      if (get_count (entry, field) >= 0 && is_dispatch == (field == LS_DRAW_FIELD_INVOCATIONS))
        ls_arguments_add_integer (out, keys[i], get_count (entry, field));
    }
  /* Rounded, as the details pane shows it as it is. */
  if (!is_dispatch && width > 0 && height > 0 && fragments >= 0)
    ls_arguments_add_double (out, LS_DRAW_KEY_OVERDRAW,
                             round (1e4 * (double) fragments / (double) width / (double) height)
                                 / 1e4);
}

static void
write_shader (LsDrawReplay *self, LsArguments *out, const LsEntry *entry, gboolean is_vulkan)
{
  guint64 handle = ls_entry_get_number (entry, LS_DRAW_FIELD_SHADER);
  const char *given = ls_replay_get_object_name (
      self->replay, entry, ls_entry_get_number (entry, LS_DRAW_FIELD_SHADER_SPACE), handle);
  g_autofree char *name = given ? dup_start (given, MAX_NAME_CHARACTERS)
                          : is_vulkan
                              ? g_strdup_printf ("Pipeline 0x%" G_GINT64_MODIFIER "x", handle)
                              : g_strdup_printf ("Program %" G_GUINT64_FORMAT, handle);

  if (handle != 0)
    ls_arguments_add_text (out, LS_DRAW_KEY_SHADER, name, -1);
}

static void
write_readings (LsDrawReplay *self, LsArguments *out, const LsEntry *entry)
{
  const Shader *shader = ls_id_table_find (self->shaders, (guint64) entry->pid,
                                           ls_entry_get_number (entry, LS_DRAW_FIELD_SHADER));
  g_autoptr (LsArguments) counters = ls_arguments_new ();
  g_autoptr (LsArguments) statistics = ls_arguments_new ();

  for (guint i = 0; i < LS_MAX_DRAW_COUNTERS && LS_N_DRAW_FIELDS + i < entry->n_numbers; i++)
    {
      const Counter *counter = ls_id_table_find (self->counters, make_counter_scope (entry, i),
                                                 ls_entry_get_number (entry, LS_DRAW_FIELD_QUEUE));
      double value = ls_double_of_bits (ls_entry_get_number (entry, LS_N_DRAW_FIELDS + i));

      if (counter != NULL && isfinite (value))
        ls_arguments_add_double (counters, counter->name, value);
    }
  for (guint i = 0; shader != NULL && i < shader->names->len; i++)
    ls_arguments_add_double (statistics, shader->names->pdata[i], shader->values[i]);
  ls_arguments_add_object (out, LS_DRAW_KEY_COUNTERS, counters);
  ls_arguments_add_object (out, LS_DRAW_KEY_STATISTICS, statistics);
}

LsReadDraw *
ls_draw_replay_read (LsDrawReplay *self, const LsEntry *entry)
{
  g_autofree char *command = dup_text (entry, 0, MAX_NAME_CHARACTERS);
  g_autofree char *label = dup_text (entry, 2, MAX_NAME_CHARACTERS);
  const char *category = ls_entry_get_number (entry, LS_DRAW_FIELD_IS_DISPATCH)
                             ? LS_DISPATCH_CATEGORY
                             : LS_DRAW_CATEGORY;
  LsReadDraw draw = {
    entry->pid,
    { .label =
          ls_builder_intern_label (self->replay->builder, *command != '\0' ? command : category,
                                   category, LS_LABEL_ANNOTATION),
      .correlation = ls_entry_get_number (entry, LS_DRAW_FIELD_CORRELATION),
      .offset = self->replay->offset },
    ls_entry_get_number (entry, LS_DRAW_FIELD_FRAME) & G_MAXINT64,
    dup_text (entry, 1, MAX_NAME_CHARACTERS),
    ls_arguments_new (),
  };

  if (*label != '\0')
    ls_arguments_add_text (draw.figures, LS_DRAW_KEY_LABEL, label, -1);
  write_shader (self, draw.figures, entry, g_str_has_prefix (command, "vk"));
  write_counts (draw.figures, entry);
  write_readings (self, draw.figures, entry);
  return g_memdup2 (&draw, sizeof draw);
}

void
ls_read_draw_free (LsReadDraw *draw)
{
  g_free (draw->pass);
  ls_arguments_free (draw->figures);
  g_free (draw);
}

void
ls_draw_replay_place (LsDrawReplay *self, const LsGroup *gpu, LsTrack *queue, LsRange span,
                      LsReadDraw *draw)
{
  g_array_append_vals (self->placed, &(Placed){ gpu, queue, span, draw }, 1);
  self->has_placed_draw |= draw != NULL;
}

/* Tells apart the passes that the program did not name. The Vulkan layer calls those by their size,
 * as in "Render pass 800×600". */
static void
number_pass (LsReadDraw *draw, guint number)
{
  g_autofree char *old = g_steal_pointer (&draw->pass);

  if (*old == '\0' || g_str_equal (old, LS_UNNAMED_PASS))
    draw->pass = g_strdup_printf (LS_UNNAMED_PASS " %u", number);
  else if (g_str_has_prefix (old, LS_UNNAMED_PASS " ") && strstr (old, "×") != NULL)
    draw->pass = g_strdup_printf (LS_UNNAMED_PASS " %u,%s", number, old + strlen (LS_UNNAMED_PASS));
  else
    draw->pass = g_steal_pointer (&old);
}

/* @pass is the one around the draw, or NULL. */
static void
add_draw (LsDrawReplay *self, const Placed *placed, Placed *pass)
{
  LsReplay *replay = self->replay;
  g_autoptr (LsReadDraw) draw = placed->draw;
  Frame *frame = ls_id_table_ensure (self->frames, (guint64) draw->pid, draw->frame, sizeof *frame);

  if (frame->n_draws++ == 0)
    {
      frame->gpu = placed->gpu;
      frame->span = placed->span;
      g_ptr_array_add (self->frame_list, frame);
    }
  frame->span = (LsRange){ MIN (frame->span.start_ns, placed->span.start_ns),
                           MAX (frame->span.end_ns, placed->span.end_ns) };
  if (pass != NULL && pass->number == 0)
    pass->number = ++frame->n_passes;
  if (pass != NULL)
    number_pass (draw, pass->number);
  ls_arguments_add_integer (replay->arguments, LS_DRAW_KEY_FRAME, (gint64) draw->frame);
  ls_arguments_add_integer (replay->arguments, LS_DRAW_KEY_NUMBER, frame->n_draws);
  if (*draw->pass != '\0')
    ls_arguments_add_text (replay->arguments, LS_DRAW_KEY_PASS, draw->pass, -1);
  ls_arguments_add_all (replay->arguments, draw->figures);
  draw->start.time_ns = placed->span.start_ns;
  draw->start.args = ls_arguments_store (replay->arguments, replay->builder);
  ls_builder_add_slice (replay->builder, placed->queue, &draw->start, placed->span.end_ns);
}

/* A pass comes before the draws that start with it. */
static int
compare_placed (gconstpointer first, gconstpointer second)
{
  const Placed *a = first;
  const Placed *b = second;

  if (a->span.start_ns != b->span.start_ns)
    return a->span.start_ns < b->span.start_ns ? -1 : 1;
  return (a->draw != NULL) - (b->draw != NULL);
}

void
ls_draw_replay_settle (LsDrawReplay *self)
{
  g_autoptr (GHashTable) passes = g_hash_table_new (NULL, NULL); /* the latest, by queue */

  if (self->has_placed_draw)
    g_array_sort (self->placed, compare_placed);
  for (guint i = 0; self->has_placed_draw && i < self->placed->len; i++)
    {
      Placed *placed = &g_array_index (self->placed, Placed, i);
      Placed *pass = g_hash_table_lookup (passes, placed->queue);

      if (placed->draw == NULL)
        g_hash_table_insert (passes, placed->queue, placed);
      else
        add_draw (self, placed, pass && pass->span.end_ns >= placed->span.end_ns ? pass : NULL);
    }
  g_array_set_size (self->placed, 0);
  self->has_placed_draw = FALSE;
}
