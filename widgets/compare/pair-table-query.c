#include "widgets/compare/pair-table-query.h"

typedef struct
{
  const LsPairTableQuery *query;
  LsPairWish *wish;
} Request;

typedef struct
{
  const LsPairTableQuery *query;
  LsTable *table;
} Answer;

static void
free_request (gpointer request)
{
  ls_pair_wish_free (((Request *) request)->wish);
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
  g_autoptr (LsPair) pair = ls_pair_new (request->wish, cancellable);
  Answer answer = { request->query, pair ? request->query->new_table (pair, cancellable) : NULL };

  return g_memdup2 (&answer, sizeof answer);
}

static void
finish (gpointer pane, gpointer result, const GError *error)
{
  Answer *answer = result;
  const char *reason = answer->query->show (pane, answer->table);

  if (reason == NULL)
    ls_pane_show_content (pane);
  else
    ls_pane_show_empty (pane, reason);
  free_answer (answer);
}

void
ls_pair_pane_start_table_query (LsPairPane *pane, const LsPairTableQuery *query)
{
  static const LsJobClass job = { work, finish, free_request, free_answer };
  Request request = { query, ls_comparing_dup_wish (ls_pair_pane_get_comparing (pane)) };

  ls_pane_start (LS_PANE (pane), &job, g_memdup2 (&request, sizeof request));
}
