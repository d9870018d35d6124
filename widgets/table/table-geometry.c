#include "widgets/table/table-geometry.h"

#define MAIN_WANTED_PX 240
#define MAIN_LEAST_PX 110
#define TEXT_LEAST_PX 110
#define TEXT_MOST_PX 320
#define WIDE_TEXT_PX 900
#define BAR_LEAST_PX 44
#define BAR_MOST_PX 110
/* Of the room that is left over, the main column gets up to this share before the others grow. */
#define MAIN_SHARE 0.6

static gboolean
is_same_column (const LsColumn *one, const LsColumn *other)
{
  return g_strcmp0 (one->key, other->key) == 0 && g_strcmp0 (one->title, other->title) == 0
         && g_strcmp0 (one->explanation, other->explanation) == 0 && one->type == other->type
         && one->has_bar == other->has_bar;
}

gboolean
ls_table_geometry_set_table (LsTableGeometry *self, const LsTable *table)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  gboolean is_same = n_columns == self->n_columns && self->is_tree == ls_table_is_tree (table);

  for (guint i = 0; is_same && i < n_columns; i++)
    is_same = is_same_column (&columns[i], &self->columns[i]);
  if (!is_same)
    *self = (LsTableGeometry){ columns, n_columns, ls_table_find_main_column (table),
                               ls_table_is_tree (table) };
  self->columns = columns;
  return !is_same;
}

/* The width of a column other than the main one, with or without room to spare. */
static int
measure_column (const LsTableGeometry *self, guint column, gboolean is_roomy)
{
  const LsColumnPlace *place = &self->places[column];
  int text_px = place->text_px;

  if (place->chosen_px > 0)
    return MAX (place->chosen_px, place->title_px + 2 * LS_TABLE_PADDING_PX);
  if (self->columns[column].is_wide && is_roomy)
    text_px = WIDE_TEXT_PX;
  else if (self->columns[column].type == LS_COLUMN_TEXT)
    text_px = MIN (text_px, is_roomy ? TEXT_MOST_PX : TEXT_LEAST_PX);
  text_px = MAX (text_px, place->title_px) + 2 * LS_TABLE_PADDING_PX;
  if (self->columns[column].has_bar)
    return text_px + (is_roomy ? BAR_MOST_PX : BAR_LEAST_PX);
  return text_px;
}

/* Hides columns until the main one is wide enough, and returns its width. Those that should stay go
 * only if nothing else helps. */
static int
drop_columns (LsTableGeometry *self, int main_px)
{
  while (main_px < MAIN_WANTED_PX)
    {
      LsColumnPlace *dropped = NULL;
      guint rank = 0;

      for (guint i = 0; i < self->n_columns; i++)
        if (self->places[i].width_px > 0 && self->columns[i].spare_rank >= rank)
          {
            dropped = &self->places[i];
            rank = self->columns[i].spare_rank;
          }
      if (dropped == NULL || (rank == 0 && main_px >= MAIN_LEAST_PX))
        break;
      main_px += dropped->width_px;
      dropped->width_px = 0;
    }
  return main_px;
}

/* Shares @spare_px among the bars and text columns, and returns how much they took. */
static int
grow_columns (LsTableGeometry *self, int spare_px)
{
  int wanted_px = 0;
  int taken_px = 0;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->places[i].width_px > 0)
      wanted_px += measure_column (self, i, TRUE) - self->places[i].width_px;
  for (guint i = 0; i < self->n_columns; i++)
    if (self->places[i].width_px > 0)
      {
        LsColumnPlace *place = &self->places[i];
        int more_px = (measure_column (self, i, TRUE) - place->width_px) * MIN (spare_px, wanted_px)
                      / MAX (wanted_px, 1);

        place->width_px += more_px;
        place->bar_px = self->columns[i].has_bar ? BAR_LEAST_PX + more_px : 0;
        taken_px += more_px;
      }
  return taken_px;
}

void
ls_table_geometry_fit (LsTableGeometry *self, int width_px)
{
  int main_px = width_px;
  int x_px = 0;
  int spare_px;
  int lacking_px =
      self->places[self->main_column].text_px + 2 * LS_TABLE_PADDING_PX - MAIN_WANTED_PX;

  for (guint i = 0; i < self->n_columns; i++)
    {
      self->places[i].width_px =
          self->columns[i].title && i != self->main_column ? measure_column (self, i, FALSE) : 0;
      main_px -= self->places[i].width_px;
    }
  main_px = drop_columns (self, main_px);
  spare_px = MAX (main_px - MAIN_WANTED_PX, 0);
  if (!self->is_tree)
    spare_px -= CLAMP (lacking_px, 0, (int) (spare_px * MAIN_SHARE));
  else
    spare_px -= (int) (spare_px * MAIN_SHARE); /* for the indentation too */
  main_px -= grow_columns (self, spare_px);
  self->places[self->main_column].width_px = MAX (main_px, 0);
  for (guint i = 0; i < self->n_columns; i++)
    {
      self->places[i].x_px = x_px;
      x_px += self->places[i].width_px;
    }
}

int
ls_table_geometry_get_spare (const LsTableGeometry *self)
{
  return MAX (self->places[self->main_column].width_px - MAIN_WANTED_PX, 0);
}
