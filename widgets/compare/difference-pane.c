#include "widgets/compare/difference-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/difference-table.h"
#include "widgets/table/table-view.h"

struct _LsDifferencePane
{
  LsPairPane parent_instance;
  LsTableView *view;
  gboolean is_highlighting; /* or following the highlight of another */
};

typedef struct
{
  LsDifferences *differences;
  LsTable *table;
} Answer;

G_DEFINE_FINAL_TYPE (LsDifferencePane, ls_difference_pane, LS_TYPE_PAIR_PANE)

static gpointer
compare (gpointer wish, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsPair) pair = ls_pair_new (wish, cancellable);
  LsDifferences *differences = pair ? ls_differences_new (pair, cancellable) : NULL;

  return differences
             ? g_memdup2 (&(Answer){ differences, ls_difference_table_new (differences, FALSE) },
                          sizeof (Answer))
             : NULL;
}

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  ls_table_unref (answer->table);
  ls_differences_unref (answer->differences);
  g_free (answer);
}

static void
show_answer (gpointer owner, gpointer result, const GError *error)
{
  LsDifferencePane *self = owner;
  Answer *answer = result;
  const char *absence = answer->differences->absence;

  ls_table_view_set_table (self->view, answer->table);
  ls_table_view_set_caption (self->view,
                             absence ? absence : ls_norm_get_phrase (answer->differences->norm));
  if (ls_table_count_rows (answer->table) > 0)
    ls_pane_show_content (owner);
  else
    ls_pane_show_empty (owner, absence ? absence
                                       : _ ("Nothing of this kind is in either side’s range and "
                                            "filter. Widen those, or choose another source."));
  free_answer (answer);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { compare, show_answer, (GDestroyNotify) ls_pair_wish_free,
                                  free_answer };

  ls_pane_start (pane, &job,
                 ls_comparing_dup_wish (ls_pair_pane_get_comparing (LS_PAIR_PANE (pane))));
}

static void
highlight_row (LsDifferencePane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  g_autofree char *a =
      table ? ls_difference_dup_term (ls_difference_table_get_row (table, index), LS_SIDE_A) : NULL;
  g_autofree char *b =
      table ? ls_difference_dup_term (ls_difference_table_get_row (table, index), LS_SIDE_B) : NULL;
  g_autofree char *either =
      a && b && !g_str_equal (a, b) ? g_strdup_printf ("%s or %s", a, b) : g_strdup (a ? a : b);

  ls_pane_set_filter_term (LS_PANE (self), either);
  if (self->is_highlighting)
    return;
  self->is_highlighting = TRUE;
  /* A side without the name pales whole, which shows that it is new or gone. */
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    ls_selection_set_highlight (
        ls_comparing_get_selection (ls_pair_pane_get_comparing (LS_PAIR_PANE (self)), side), either,
        0);
  self->is_highlighting = FALSE;
}

/* Another pane has chosen something else, or a timeline nothing. */
static void
on_highlight_changed (LsDifferencePane *self)
{
  if (self->is_highlighting)
    return;
  self->is_highlighting = TRUE;
  ls_table_view_unselect (self->view);
  self->is_highlighting = FALSE;
}

static void
go_to_longest (LsDifferencePane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  const LsDifference *row = table ? ls_difference_table_get_row (table, index) : NULL;
  g_autofree char *a = row ? ls_difference_dup_term (row, LS_SIDE_A) : NULL;
  g_autofree char *b = row ? ls_difference_dup_term (row, LS_SIDE_B) : NULL;

  if (row != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "compare.align-longest", "(sss)", row->name,
                                a ? a : "", b ? b : "");
}

static void
set_up (LsPairPane *pane)
{
  LsDifferencePane *self = LS_DIFFERENCE_PANE (pane);

  self->view = ls_table_view_new ("differences");
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (LS_PANE (pane)));
  g_signal_connect_object (self->view, "selection-changed", G_CALLBACK (highlight_row), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activated", G_CALLBACK (go_to_longest), self,
                           G_CONNECT_SWAPPED);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_signal_connect_object (ls_comparing_get_selection (ls_pair_pane_get_comparing (pane), side),
                             "highlight-changed", G_CALLBACK (on_highlight_changed), self,
                             G_CONNECT_SWAPPED);
  ls_pane_set_content (LS_PANE (pane), GTK_WIDGET (self->view));
}

static void
ls_difference_pane_class_init (LsDifferencePaneClass *klass)
{
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->follows_choices = TRUE;
  LS_PAIR_PANE_CLASS (klass)->set_up = set_up;
}

static void
ls_difference_pane_init (LsDifferencePane *self)
{
}
