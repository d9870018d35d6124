#include "widgets/panes/table-query.h"

typedef struct
{
  const LsTableQuery *query;
  LsScope scope;
} Request;

typedef struct
{
  const LsTableQuery *query;
  LsTable *table;
} Answer;

static void
free_request (gpointer request)
{
  ls_scope_clear (&((Request *) request)->scope);
  g_free (request);
}

static void
free_answer (gpointer answer)
{
  g_clear_pointer (&((Answer *) answer)->table, ls_table_unref);
  g_free (answer);
}

static gpointer
work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  Answer answer = { request->query, request->query->new_table (&request->scope, cancellable) };

  return g_memdup2 (&answer, sizeof answer);
}

static void
finish (gpointer pane, gpointer result, const GError *error)
{
  Answer *answer = result;

  answer->query->show (pane, answer->table);
  if (ls_table_count_rows (answer->table) > 0)
    ls_pane_show_content (pane);
  else
    ls_pane_show_empty (pane, ls_pane_explain_narrow_scope (pane));
  free_answer (answer);
}

void
ls_pane_start_table_query (LsPane *pane, const LsTableQuery *query)
{
  static const LsJobClass job = { work, finish, free_request, free_answer };
  Request request = { query, ls_selection_dup_scope (ls_pane_get_selection (pane)) };

  ls_pane_start (pane, &job, g_memdup2 (&request, sizeof request));
}
