/* What differs between the machines and recorders of the two sides. */
#include "widgets/compare/system-difference-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/system-differences.h"
#include "widgets/compare/pair-table-query.h"
#include "widgets/table/table-view.h"

struct _LsSystemDifferencePane
{
  LsPairPane parent_instance;
  LsTableView *view;
};

G_DEFINE_FINAL_TYPE (LsSystemDifferencePane, ls_system_difference_pane, LS_TYPE_PAIR_PANE)

/* Never empty, since every capture has a format. */
static const char *
show_table (LsPairPane *pane, LsTable *table)
{
  ls_table_view_set_table (LS_SYSTEM_DIFFERENCE_PANE (pane)->view, table);
  return NULL;
}

static void
refresh (LsPane *pane)
{
  static const LsPairTableQuery query = { ls_system_difference_table_new, show_table };

  ls_pair_pane_start_table_query (LS_PAIR_PANE (pane), &query);
}

static void
set_up (LsPairPane *pane)
{
  LsSystemDifferencePane *self = LS_SYSTEM_DIFFERENCE_PANE (pane);

  self->view = ls_table_view_new (_ ("System differences"));
  ls_pane_set_content (LS_PANE (pane), GTK_WIDGET (self->view));
}

static void
ls_system_difference_pane_class_init (LsSystemDifferencePaneClass *klass)
{
  LS_PAIR_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
}

static void
ls_system_difference_pane_init (LsSystemDifferencePane *self)
{
}
