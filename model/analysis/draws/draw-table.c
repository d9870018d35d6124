#include "model/analysis/draws/draw-table.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "model/base/wordings.h"

#define MAX_TITLE_CHARACTERS 40

enum
{
  NAME,
  TIME,
  SHARE,
  FRAME_TIME,
  DRAWS,
  FRAME,
  FIRST_COUNT,
  OVERDRAW = FIRST_COUNT + LS_N_DRAW_COUNTS,
  SHADER,
  PASS,
  LABEL,
  COMMAND,
  NUMBER,
  START,
  WIDTH,
  HEIGHT,
  STATISTICS,
  FIRST_COUNTER,
};

G_STATIC_ASSERT (STATISTICS == LS_N_FIXED_DRAW_COLUMNS);

static const LsColumn all_columns[FIRST_COUNTER] = {
  { "name", N_ ("Draw"), LS_COLUMN_TEXT, .is_wide = TRUE },
  { "time_ns", N_ ("GPU Time"), LS_COLUMN_DURATION,
    N_ ("Timing each draw stops the GPU from overlapping them, so a frame is slower than usual"),
    .is_presorted = TRUE },
  { "share", N_ ("Share"), LS_COLUMN_SHARE, N_ ("Of the time of all draws that are listed"),
    .has_bar = TRUE },
  { "per_frame_ns", N_ ("Per Frame"), LS_COLUMN_DURATION,
    N_ ("The GPU time divided by the number of detailed frames"), .spare_rank = 1 },
  { "draws", N_ ("Draws"), LS_COLUMN_COUNT, N_ ("Draws and dispatches"), .spare_rank = 4 },
  { "frame", N_ ("Frame"), LS_COLUMN_ID, .spare_rank = 5 },
  { "vertices", N_ ("Vertices"), LS_COLUMN_COUNT, .spare_rank = 3 },
  { "primitives", N_ ("Primitives"), LS_COLUMN_COUNT, N_ ("Triangles, lines or points"),
    .spare_rank = 9 },
  { "fragments", N_ ("Fragments"), LS_COLUMN_COUNT, N_ ("Runs of the fragment shader"),
    .spare_rank = 2 },
  { "invocations", N_ ("Invocations"), LS_COLUMN_COUNT, N_ ("Runs of the compute shader"),
    .spare_rank = 8 },
  { "overdraw", N_ ("Overdraw"), LS_COLUMN_DECIMAL,
    N_ ("Fragments for each pixel of the target, in one frame: 1 covers it once"),
    .spare_rank = 2 },
  { "shader", N_ ("Shader"), LS_COLUMN_TEXT, N_ ("The pipeline or program"), .spare_rank = 6 },
  { "pass", N_ ("Pass"), LS_COLUMN_TEXT, .spare_rank = 10 },
  { "label", N_ ("Label"), LS_COLUMN_TEXT, N_ ("The innermost debug label"), .spare_rank = 7 },
  { "command", NULL, LS_COLUMN_TEXT },
  { "number", NULL, LS_COLUMN_ID },
  { "start_ns", NULL, LS_COLUMN_TIME },
  { "target_width", NULL, LS_COLUMN_COUNT },
  { "target_height", NULL, LS_COLUMN_COUNT },
  { "statistics", NULL, LS_COLUMN_TEXT },
};

/* What a table shares with its children. */
typedef struct
{
  LsDraws *draws;
  LsDrawGrouping grouping;
  GPtrArray *groups;
  LsColumn columns[LS_TABLE_MAX_COLUMNS];
  guint n_columns;
  GPtrArray *column_texts;
  GHashTable *statistics; /* as one text, by their array */
} Family;

typedef struct
{
  Family *family;
  const GPtrArray *rows;
  GPtrArray *names;
} Level;

static void
clear_family (gpointer data)
{
  Family *family = data;

  g_ptr_array_unref (family->groups);
  g_ptr_array_unref (family->column_texts);
  g_hash_table_unref (family->statistics);
  ls_draws_unref (family->draws);
}

static void
free_level (gpointer data)
{
  Level *level = data;

  g_ptr_array_unref (level->names);
  g_atomic_rc_box_release_full (level->family, clear_family);
  g_free (level);
}

/* A dash stands where there is nothing to measure. */
static LsTableCell
make_count_cell (gint64 count, gboolean applies)
{
  return (LsTableCell){ applies ? NULL : "–", count, count < 0, count < 0 };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Level *level = data;
  const Family *family = level->family;
  const LsDraws *draws = family->draws;
  const LsDraw *draw = level->rows->pdata[index];

  cells[NAME].text = ls_wordings_get (level->names->pdata[index]);
  cells[TIME].number = draw->time_ns;
  cells[SHARE].decimal = cells[SHARE].bar =
      (double) draw->time_ns / (double) MAX (draws->time_ns, 1);
  cells[FRAME_TIME].number = draw->members ? draw->time_ns / draws->n_frames : draw->time_ns;
  cells[DRAWS].number = draw->n_draws;
  cells[FRAME] = make_count_cell (draw->frame, FALSE);
  for (LsDrawCount i = 0; i < LS_N_DRAW_COUNTS; i++)
    cells[FIRST_COUNT + i] = make_count_cell (draw->counts[i], ls_draw_can_have (draw, i));
  cells[OVERDRAW] = ls_decimal_cell (draw->overdraw);
  cells[OVERDRAW].text = cells[FIRST_COUNT + LS_DRAW_FRAGMENTS].text;
  cells[OVERDRAW].is_muted = cells[OVERDRAW].is_unmeasured;
  cells[SHADER].text = draw->names[LS_DRAWS_BY_SHADER];
  cells[PASS].text = draw->names[LS_DRAWS_BY_PASS];
  cells[LABEL].text = draw->names[LS_DRAWS_BY_LABEL];
  cells[COMMAND].text = draw->names[LS_DRAWS_BY_DRAW];
  cells[NUMBER] = make_count_cell (draw->number, FALSE);
  cells[START].number = draw->span.start_ns;
  cells[WIDTH] = make_count_cell (draw->width_px, FALSE);
  cells[HEIGHT] = make_count_cell (draw->height_px, FALSE);
  cells[STATISTICS].text = g_hash_table_lookup (family->statistics, draw->statistics);
  for (guint i = FIRST_COUNTER; i < family->n_columns; i++)
    cells[i] = ls_decimal_cell (
        ls_draw_readings_find (draw->counters, draws->counter_names->pdata[i - FIRST_COUNTER]));
}

static gboolean
has_children (gconstpointer level, guint64 index)
{
  return ((const LsDraw *) ((const Level *) level)->rows->pdata[index])->members != NULL;
}

char *
ls_draw_dup_title (const LsDraw *self)
{
  return self->number < 0 ? g_strdup (self->names[LS_DRAWS_BY_DRAW])
                          : g_strdup_printf ("%s #%" G_GINT64_FORMAT, self->names[LS_DRAWS_BY_DRAW],
                                             self->number);
}

/* A view follows a row by its text, so the draws of two frames must differ in that. */
static char *
dup_name (const Family *family, const LsDraw *draw)
{
  static const char *const stand_ins[LS_N_DRAW_GROUPINGS] = { NULL, N_ ("(no pass)"),
                                                              N_ ("(no shader)"),
                                                              N_ ("(no label)") };
  g_autofree char *title = draw->members ? NULL : ls_draw_dup_title (draw);
  g_autofree char *frame = g_strdup_printf ("%" G_GINT64_FORMAT, draw->frame);
  const char *name = draw->names[family->grouping];

  if (title == NULL)
    return g_strdup (name ? name : _ (stand_ins[family->grouping]));
  /* Translators: a draw, such as "vkCmdDraw #12", and the number of its frame. */
  return family->draws->n_frames > 1 ? g_strdup_printf (_ ("%s, frame %s"), title, frame)
                                     : g_steal_pointer (&title);
}

static LsTable *new_children (gconstpointer data, guint64 index, GCancellable *cancellable);

static LsTable *
new_level (Family *family, const GPtrArray *rows)
{
  static const LsTableClass flat_class = { get_row, free_level };
  static const LsTableClass tree_class = { get_row, free_level, has_children, new_children };
  Level level = { family, rows, g_ptr_array_new_full (rows->len, g_free) };

  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (level.names, LS_WORDINGS_OF (dup_name (family, rows->pdata[i])));
  return ls_table_new (family->grouping == LS_DRAWS_BY_DRAW ? &flat_class : &tree_class,
                       family->columns, family->n_columns, rows->len,
                       g_memdup2 (&level, sizeof level));
}

static LsTable *
new_children (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const Level *level = data;

  return new_level (g_atomic_rc_box_acquire (level->family),
                    ((const LsDraw *) level->rows->pdata[index])->members);
}

/* A key goes into CSV as it is, so it keeps only letters and digits of the name. */
static void
add_counter_column (Family *family, const char *name)
{
  GString *key = g_string_new ("counter_");
  char *title = ls_text_dup_line (name, MAX_TITLE_CHARACTERS);

  for (const char *at = name; *at != '\0'; at++)
    if (g_ascii_isalnum (*at))
      g_string_append_c (key, g_ascii_tolower (*at));
    else if (*at == '%')
      g_string_append (key, "percent");
    else if (key->str[key->len - 1] != '_' && at[1] != '\0')
      g_string_append_c (key, '_');
  family->columns[family->n_columns] =
      (LsColumn){ key->str, *title != '\0' ? title : NULL, LS_COLUMN_VALUE,
                  .spare_rank = (guint16) family->n_columns };
  family->n_columns++;
  g_ptr_array_add (family->column_texts, g_string_free (key, FALSE));
  g_ptr_array_add (family->column_texts, title);
}

/* People get only the columns that say something; machines get them all. */
static void
choose_columns (Family *family)
{
  static const guint8 name_columns[LS_N_DRAW_GROUPINGS] = { NAME, PASS, SHADER, LABEL };
  const LsDraws *draws = family->draws;
  gboolean is_grouped = family->grouping != LS_DRAWS_BY_DRAW;
  gboolean is_used[FIRST_COUNTER] = { [NAME] = TRUE,
                                      [TIME] = TRUE,
                                      [SHARE] = TRUE,
                                      [FRAME_TIME] = is_grouped && draws->n_frames > 1,
                                      [DRAWS] = is_grouped };

  for (guint i = 0; i < draws->draws->len; i++)
    {
      const LsDraw *draw = draws->draws->pdata[i];

      for (LsDrawCount count = 0; count < LS_N_DRAW_COUNTS; count++)
        is_used[FIRST_COUNT + count] |= ls_draw_can_have (draw, count);
      for (LsDrawGrouping name = LS_DRAWS_BY_PASS; name < LS_N_DRAW_GROUPINGS; name++)
        is_used[name_columns[name]] |= name != family->grouping && draw->names[name] != NULL;
    }
  is_used[OVERDRAW] = is_used[FIRST_COUNT + LS_DRAW_FRAGMENTS];
  for (; family->n_columns < FIRST_COUNTER; family->n_columns++)
    {
      LsColumn *column = &family->columns[family->n_columns];

      *column = all_columns[family->n_columns];
      column->title = is_used[family->n_columns] ? column->title : NULL;
    }
  family->columns[NAME].title = all_columns[name_columns[family->grouping]].title;
  for (guint i = 0; i < draws->counter_names->len && family->n_columns < LS_TABLE_MAX_COLUMNS; i++)
    add_counter_column (family, draws->counter_names->pdata[i]);
}

static void
word_statistics (gpointer stored, gpointer value, gpointer texts)
{
  const GArray *statistics = value;
  GString *text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < statistics->len; i++)
    {
      const LsDrawReading *statistic = &g_array_index (statistics, LsDrawReading, i);

      g_string_append_printf (text, "%s%s %s", i > 0 ? "; " : "", statistic->name,
                              g_ascii_formatd (number, sizeof number, "%.15g", statistic->value));
    }
  g_hash_table_insert (texts, value, g_string_free (text, FALSE));
}

LsTable *
ls_draw_table_new (LsDraws *draws, LsDrawGrouping grouping)
{
  Family *family = g_atomic_rc_box_new (Family);

  *family = (Family){ ls_draws_ref (draws), grouping, ls_draws_dup_groups (draws, grouping),
                      .column_texts = g_ptr_array_new_with_free_func (g_free),
                      .statistics = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  choose_columns (family);
  g_hash_table_foreach (draws->statistics, word_statistics, family->statistics);
  return new_level (family, family->groups);
}

static const Level *
get_level (const LsTable *table)
{
  return ls_table_get_data (table);
}

const LsDraws *
ls_draw_table_get_draws (const LsTable *table)
{
  return get_level (table)->family->draws;
}

const LsDraw *
ls_draw_table_get_draw (const LsTable *table, guint64 index)
{
  return get_level (table)->rows->pdata[index];
}

const char *
ls_draw_table_get_name (const LsTable *table, guint64 index)
{
  return get_level (table)->names->pdata[index];
}

char *
ls_draw_table_dup_term (const LsTable *table, guint64 index)
{
  return ls_draw_dup_term (ls_draw_table_get_draw (table, index),
                           get_level (table)->family->grouping);
}

char *
ls_draws_dup_caption (const LsDraws *self)
{
  g_autofree char *count = ls_format_count (self->draws->len);
  g_autofree char *time = ls_format_duration (self->time_ns / MAX (self->n_frames, 1));
  g_autofree char *draws =
      g_strdup_printf (ngettext ("%s draw", "%s draws", self->draws->len), count);

  /* Translators: "12 draws", a number of frames, and a duration. */
  return g_strdup_printf (ngettext ("%s in %u detailed frame: %s of GPU time.",
                                    "%s in %u detailed frames: %s of GPU time a frame.",
                                    self->n_frames),
                          draws, self->n_frames, time);
}
