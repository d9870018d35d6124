/* Turns the table, the order and the edits that are wanted into the outline that is shown. A new
 * wish restarts the job with all that are still open, so none is lost. */
#include "widgets/table/table-private.h"

typedef struct
{
  LsOutline *shown; /* may be NULL */
  guint64 selected; /* a line of @shown */
  LsTable *table;
  LsTableSort sort;
  GArray *edits;
  LsOutline *start; /* what the edits apply to, if it has the table and the order */
} Request;

typedef struct
{
  LsOutline *outline;
  guint64 old_selected;
  guint64 selected;
  guint64 chosen;   /* the line that an edit selects, or LS_NO_LINE */
  guint64 expanded; /* the line that the last edit expands, or LS_NO_LINE */
  gboolean tells_of_choice;
} Change;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->shown, ls_table_view_release_outline);
  g_clear_pointer (&request->start, ls_table_view_release_outline);
  ls_table_unref (request->table);
  g_array_unref (request->edits);
  g_free (request);
}

static void
free_change (gpointer data)
{
  g_clear_pointer (&((Change *) data)->outline, ls_table_view_release_outline);
  g_free (data);
}

static void
release (GTask *task, gpointer source, gpointer outline, GCancellable *cancellable)
{
  ls_outline_unref (outline);
  g_task_return_boolean (task, TRUE);
}

void
ls_table_view_release_outline (LsOutline *outline)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, outline, NULL);
  g_task_run_in_thread (task, release);
}

static void
replace_outline (Change *change, LsOutline *outline)
{
  ls_outline_unref (change->outline);
  change->outline = outline;
}

static void
expand_first_path (Change *change, guint64 line, GCancellable *cancellable)
{
  if (line == LS_NO_LINE)
    line = ls_outline_find_row (change->outline, LS_NO_LINE, 0);
  while (line != LS_NO_LINE)
    {
      change->chosen = line;
      change->tells_of_choice = TRUE;
      replace_outline (change, ls_outline_expand (change->outline, line, cancellable));
      line = change->outline ? ls_outline_find_row (change->outline, line, 0) : LS_NO_LINE;
    }
}

static void
apply_edit (Change *change, const Request *request, LsTableEdit edit, GCancellable *cancellable)
{
  g_autoptr (LsOutline) before = ls_outline_ref (change->outline);
  guint64 line = edit.kind == LS_EDIT_SELECT_ROW
                     ? ls_outline_find_row (before, LS_NO_LINE, edit.target)
                     : ls_outline_follow (before, request->shown, edit.target, cancellable);

  change->expanded = edit.kind == LS_EDIT_EXPAND ? line : LS_NO_LINE;
  if (edit.kind == LS_EDIT_EXPAND_FIRST_PATH)
    {
      expand_first_path (change, line, cancellable);
      return;
    }
  if (edit.kind == LS_EDIT_SELECT_ROW)
    {
      change->chosen = line;
      change->tells_of_choice = FALSE;
    }
  else if (edit.kind == LS_EDIT_COLLAPSE_ALL)
    replace_outline (change, ls_outline_collapse_all (before));
  else if (edit.kind == LS_EDIT_COLLAPSE && line != LS_NO_LINE)
    replace_outline (change, ls_outline_collapse (before, line));
  else if (line != LS_NO_LINE)
    replace_outline (change, ls_outline_expand (before, line, cancellable));
  change->chosen = ls_outline_follow (change->outline, before, change->chosen, cancellable);
}

static gpointer
work_out_change (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  Change *change = g_new (Change, 1);

  *change = (Change){ request->start ? ls_outline_ref (request->start)
                                     : ls_outline_new (request->table, request->sort,
                                                       request->shown, cancellable),
                      request->selected, LS_NO_LINE, LS_NO_LINE, LS_NO_LINE };
  for (guint i = 0; i < request->edits->len && change->outline != NULL; i++)
    apply_edit (change, request, g_array_index (request->edits, LsTableEdit, i), cancellable);
  change->selected =
      ls_outline_follow (change->outline, request->shown, request->selected, cancellable);
  return change;
}

static void start_job (LsTableView *self, LsOutline *start);

/* As many of them as fit under their parent. */
static void
reveal_children (LsTableView *self, guint64 line)
{
  guint64 end = line + 1 + ls_outline_get_line (self->outline, line).n_below;

  gtk_adjustment_clamp_page (self->scrolling, (double) line, (double) end);
}

static void
finish_change (gpointer owner, gpointer result, const GError *error)
{
  g_autoptr (LsTableView) self = g_object_ref (owner);
  Change *change = result;
  gboolean is_quiet = change->chosen != LS_NO_LINE && !change->tells_of_choice;

  g_array_set_size (self->edits, 0);
  /* The user went on to another row meanwhile, which has yet to be found in the new outline. */
  if (change->old_selected != self->selected && change->chosen == LS_NO_LINE)
    start_job (self, change->outline);
  else
    {
      if (change->chosen != LS_NO_LINE && change->selected == LS_NO_LINE)
        self->selected = LS_NO_LINE;
      ls_table_view_show (self, ls_outline_ref (change->outline),
                          is_quiet ? change->chosen : change->selected);
      if (change->expanded != LS_NO_LINE && self->outline == change->outline)
        reveal_children (self, change->expanded);
      if (change->chosen != LS_NO_LINE && self->outline == change->outline)
        ls_table_view_select_line (self, change->chosen);
    }
  free_change (change);
}

static void
start_job (LsTableView *self, LsOutline *start)
{
  static const LsJobClass job = { work_out_change, finish_change, free_request, free_change };
  Request request = { self->outline ? ls_outline_ref (self->outline) : NULL,
                      self->selected,
                      ls_table_ref (self->table),
                      self->sort,
                      g_array_copy (self->edits),
                      start ? ls_outline_ref (start) : NULL };

  ls_job_start (&self->change_job, &job, self, g_memdup2 (&request, sizeof request));
  ls_table_view_update_spinner (self);
}

void
ls_table_view_start_change (LsTableView *self)
{
  gboolean is_current =
      self->outline != NULL && ls_outline_get_table (self->outline) == self->table
      && ls_outline_get_sort (self->outline).key == self->sort.key
      && ls_outline_get_sort (self->outline).is_reversed == self->sort.is_reversed;

  if (self->table != NULL)
    start_job (self, is_current ? self->outline : NULL);
}

/* The selection must not vanish into a row that collapses. */
static void
lift_selection (LsTableView *self, guint64 collapsed)
{
  for (guint64 line = self->selected; line != LS_NO_LINE;)
    {
      guint64 parent = ls_outline_get_line (self->outline, line).parent;

      if (line != self->selected
          && (line == collapsed || (collapsed == LS_NO_LINE && parent == LS_NO_LINE)))
        {
          ls_table_view_select_line (self, line);
          return;
        }
      line = parent;
    }
}

void
ls_table_view_edit (LsTableView *self, LsTableEditKind kind, guint64 target)
{
  LsTableEdit edit = { kind, target };

  if (self->table == NULL)
    return;
  g_array_append_val (self->edits, edit);
  if (kind == LS_EDIT_COLLAPSE || kind == LS_EDIT_COLLAPSE_ALL)
    lift_selection (self, target);
  ls_table_view_start_change (self);
}

void
ls_table_view_set_table (LsTableView *self, LsTable *table)
{
  gboolean has_expanded = self->outline != NULL
                          && ls_outline_count_lines (self->outline)
                                 > ls_table_count_rows (ls_outline_get_table (self->outline));

  ls_table_ref (table);
  g_clear_pointer (&self->table, ls_table_unref);
  self->table = table;
  for (guint i = self->edits->len; i > 0; i--)
    if (g_array_index (self->edits, LsTableEdit, i - 1).kind == LS_EDIT_SELECT_ROW)
      g_array_remove_index (self->edits, i - 1);
  if (has_expanded || self->selected != LS_NO_LINE || self->edits->len > 0
      || ls_table_needs_sorting (table, self->sort))
    ls_table_view_start_change (self);
  else
    {
      ls_job_cancel (&self->change_job);
      ls_table_view_show (self, ls_outline_new (table, self->sort, NULL, NULL), LS_NO_LINE);
    }
}

void
ls_table_view_select_row (LsTableView *self, guint64 index)
{
  ls_table_view_edit (self, LS_EDIT_SELECT_ROW, index);
}

void
ls_table_view_center_row (LsTableView *self, guint64 index)
{
  ls_table_view_select_row (self, index);
  self->centers_selection = TRUE;
}

void
ls_table_view_expand_first_path (LsTableView *self)
{
  ls_table_view_edit (self, LS_EDIT_EXPAND_FIRST_PATH, self->selected);
}

void
ls_table_view_collapse_all (LsTableView *self)
{
  ls_table_view_edit (self, LS_EDIT_COLLAPSE_ALL, LS_NO_LINE);
}
