#include "model/builder/merge.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/builder/row-writer.h"

/* One of the two captures, and what is added to its numbers in the result. */
typedef struct
{
  const LsCapture *capture;
  gint64 shift_ns;
  const GPtrArray *notes;
  guint32 label_shift;
  guint32 stack_shift;
  guint32 args_shift;
  guint32 row_shift;
} Part;

static guint32
shift_id (guint32 id, guint32 shift)
{
  return id > 0 ? id + shift : 0;
}

static guint32
copy_string (LsCapture *merged, const LsCapture *from, guint32 id)
{
  const char *text = ls_interner_get (from->strings, id);

  return ls_interner_add (merged->strings, text, strlen (text));
}

static void
copy_lines_and_programs (LsCapture *merged, const LsCapture *from)
{
  for (guint32 id = 1; id < from->source_lines->len; id++)
    {
      LsSourceLine line = *ls_capture_get_source_line (from, id);

      line.file = copy_string (merged, from, line.file);
      g_array_append_val (merged->source_lines, line);
    }
  if (merged->source_time_s == 0
      || (from->source_time_s > 0 && from->source_time_s < merged->source_time_s))
    merged->source_time_s = from->source_time_s;
  for (guint i = 0; i < from->program_modules->len; i++)
    {
      guint32 name = copy_string (merged, from, g_array_index (from->program_modules, guint32, i));

      g_array_append_val (merged->program_modules, name);
    }
}

static void
copy_labels_and_stacks (LsCapture *merged, Part *part)
{
  const LsCapture *from = part->capture;
  guint32 line_shift = merged->source_lines->len - 1;

  copy_lines_and_programs (merged, from);
  part->label_shift = merged->labels->len - 1;
  part->stack_shift = merged->stacks->len - 1;
  for (guint32 id = 1; id < from->labels->len; id++)
    {
      LsLabel label = *ls_capture_get_label (from, id);

      label.name = copy_string (merged, from, label.name);
      label.category = copy_string (merged, from, label.category);
      g_array_append_val (merged->labels, label);
    }
  for (guint32 id = 1; id < from->stacks->len; id++)
    {
      const LsStack *stack = ls_capture_get_stack (from, id);

      g_array_append_vals (merged->stacks,
                           &(LsStack){ shift_id (stack->caller, part->stack_shift),
                                       shift_id (stack->function, part->label_shift),
                                       shift_id (stack->line, line_shift) },
                           1);
    }
}

/* Returns the highest number in use afterwards. */
static guint32
copy_args (LsRowContext *context, const Part *part)
{
  const LsCapture *from = part->capture;
  guint32 highest = part->args_shift;

  for (guint i = 0; i < from->args_pages->len; i++)
    {
      LsArgsPage page = g_array_index (from->args_pages, LsArgsPage, i);
      gsize size = 0;
      g_autofree char *text = ls_capture_read_args_page (from, &page, &size);

      page.first += part->args_shift;
      page.chunk = text ? ls_chunk_write (context->chunks, text, size, 0) : (LsChunk){ 0 };
      g_array_append_val (context->capture->args_pages, page);
      highest = page.first;
      for (gsize at = 0; text != NULL && at < size; at++)
        highest += text[at] == '\0';
    }
  return highest;
}

static void
copy_facts (LsCapture *merged, const LsCapture *from)
{
  for (guint i = 0; i < from->gpus->len; i++)
    {
      const LsGpu *gpu = &g_array_index (from->gpus, LsGpu, i);

      g_array_append_vals (merged->gpus, &(LsGpu){ g_strdup (gpu->name), gpu->is_used }, 1);
    }
  for (guint i = 0; i < from->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (from->properties, LsProperty, i);

      g_array_append_vals (merged->properties,
                           &(LsProperty){ g_strdup (property->key), g_strdup (property->value) },
                           1);
    }
  for (guint i = 0; i < from->problems->len; i++)
    ls_problems_add (merged->problems, &g_array_index (from->problems, LsProblem, i));
}

static void
copy_notes (LsCapture *merged, const Part *part)
{
  for (guint i = 0; i < part->notes->len; i++)
    {
      LsNote note = *ls_notes_get (part->notes, i);

      note.span =
          (LsRange){ note.span.start_ns + part->shift_ns, note.span.end_ns + part->shift_ns };
      note.row += note.kind == LS_NOTE_CALLOUT ? part->row_shift : 0;
      if (ls_notes_add (merged->notes, &note) == NULL)
        ls_problems_add (merged->problems, &(LsProblem){ LS_PROBLEM_LOST_NOTES, 1, LS_NO_OFFSET });
    }
}

/* @processes maps the id of each process so far to its group. */
static LsGroup *
copy_group (LsCapture *merged, GHashTable *processes, const LsGroup *from)
{
  gboolean is_process = from->kind == LS_GROUP_PROCESS && from->id != NULL;
  LsGroup *group = is_process ? g_hash_table_lookup (processes, from->id) : NULL;

  if (group == NULL)
    {
      group = g_new (LsGroup, 1);
      *group = (LsGroup){ from->kind, merged->groups->len, g_strdup (from->id), NULL,
                          g_strdup (from->detail) };
      g_ptr_array_add (merged->groups, group);
    }
  if (group->name == NULL)
    group->name = g_strdup (from->name);
  if (is_process)
    g_hash_table_insert (processes, group->id, group);
  return group;
}

static void
copy_lanes (LsCapture *merged, GHashTable *processes, const LsCapture *from)
{
  const LsGroup *group = NULL;

  for (guint i = 0; i < from->lanes->len; i++)
    {
      const LsLane *old = ls_capture_get_lane (from, i);
      LsLane *lane = g_memdup2 (old, sizeof *old);

      if (i == 0 || ls_capture_get_lane (from, i - 1)->group != old->group)
        group = copy_group (merged, processes, old->group);
      lane->group = group;
      lane->id = g_strdup (old->id);
      lane->name = g_strdup (old->name);
      lane->api = g_strdup (old->api);
      lane->rows = g_ptr_array_new ();
      g_ptr_array_add (merged->lanes, lane);
    }
}

static gboolean
copy_block (LsRowWriter *writer, const Part *part, const LsRow *row, guint32 index)
{
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);
  g_autofree LsEvent *events = block ? ls_block_dup_events (block) : NULL;

  for (guint i = 0; block != NULL && i < block->count; i++)
    {
      LsEvent *event = &events[i];

      event->start_ns += part->shift_ns;
      event->end_ns += part->shift_ns;
      event->label = shift_id (event->label, part->label_shift);
      event->parent_label = shift_id (event->parent_label, part->label_shift);
      event->args = shift_id (event->args, part->args_shift);
      event->end_args = shift_id (event->end_args, part->args_shift);
      event->stack = shift_id (event->stack, part->stack_shift);
      ls_row_writer_add (writer, event);
    }
  return block != NULL;
}

/* Rows keep their order of ids, so links need only a shift. FALSE if a block is lost or it was
 * cancelled; a writer still needs an event to finish, and the result is then thrown away. */
static gboolean
copy_rows (LsRowContext *context, const Part *part, guint first_lane, GCancellable *cancellable)
{
  const LsCapture *from = part->capture;
  g_autofree LsRowWriter **writers = g_new (LsRowWriter *, from->rows->len);
  gboolean is_whole = TRUE;

  for (guint32 id = 0; id < from->rows->len; id++)
    writers[id] = ls_row_writer_new (context, ls_capture_get_row (from, id)->role,
                                     ls_capture_get_row (from, id)->depth);
  for (guint i = 0; i < from->lanes->len; i++)
    for (guint j = 0; j < ls_capture_get_lane (from, i)->rows->len; j++)
      {
        const LsRow *row = ls_lane_get_row (ls_capture_get_lane (from, i), j);

        for (guint32 block = 0; is_whole && block < ls_row_count_nodes (row, 0); block++)
          is_whole = !g_cancellable_is_cancelled (cancellable)
                     && copy_block (writers[row->id], part, row, block);
        if (!is_whole)
          ls_row_writer_add (writers[row->id], &(LsEvent){ LS_DURATION_MAX, LS_DURATION_MAX });
        ls_row_writer_finish (writers[row->id],
                              g_ptr_array_index (context->capture->lanes, first_lane + i));
      }
  return is_whole;
}

typedef struct
{
  LsLinkWriter writer;
  guint64 shift;
} LinkCopy;

static void
copy_link (const LsLink *link, gpointer data)
{
  LinkCopy *copy = data;

  ls_link_writer_add (&copy->writer,
                      &(LsLink){ link->own + copy->shift, link->other + copy->shift, link->kind });
}

static void
copy_links (LsRowContext *context, const Part *part)
{
  for (LsLinkDirection direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    {
      LinkCopy copy = { .shift = (guint64) part->row_shift << 32 };

      ls_link_writer_init (&copy.writer, context->chunks, context->capture->link_pages[direction]);
      ls_capture_foreach_link (part->capture, direction, 0, G_MAXUINT64, copy_link, &copy);
      ls_link_writer_finish (&copy.writer);
    }
}

static int
compare_lanes (gconstpointer first, gconstpointer second)
{
  const LsGroup *a = (*(const LsLane *const *) first)->group;
  const LsGroup *b = (*(const LsLane *const *) second)->group;

  return a->kind != b->kind ? ls_group_kind_get_rank (a->kind) - ls_group_kind_get_rank (b->kind)
                            : (int) a->index - (int) b->index;
}

/* Brings the lanes of each group together, and numbers them. */
static void
order_lanes (LsCapture *self)
{
  g_ptr_array_sort (self->lanes, compare_lanes);
  for (guint i = 0; i < self->lanes->len; i++)
    ((LsLane *) g_ptr_array_index (self->lanes, i))->index = i;
}

static gboolean
copy_parts (LsCapture *merged, Part *parts, guint n_parts, GCancellable *cancellable)
{
  g_autoptr (GHashTable) processes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (LsChunkWriter) chunks = ls_chunk_writer_new (merged->backing);
  LsRowContext context;
  gboolean is_whole = TRUE;
  guint32 n_args = 0;

  for (Part *part = parts; part < parts + n_parts; part++)
    copy_labels_and_stacks (merged, part);
  ls_row_context_init (&context, merged, chunks);
  for (Part *part = parts; part < parts + n_parts && is_whole; part++)
    {
      guint first_lane = merged->lanes->len;

      part->args_shift = n_args;
      part->row_shift = merged->rows->len;
      n_args = copy_args (&context, part);
      copy_facts (merged, part->capture);
      copy_notes (merged, part);
      copy_lanes (merged, processes, part->capture);
      is_whole = copy_rows (&context, part, first_lane, cancellable);
      copy_links (&context, part);
    }
  ls_row_context_clear (&context);

  order_lanes (merged);
  return is_whole;
}

/* Captures of one run overlap. If these do not, the clock was another machine's or another boot's.
 */
static gboolean
overlap_by (const LsCapture *base, gint64 base_origin_ns, const LsCapture *added,
            gint64 added_origin_ns, gint64 *start_ns)
{
  return base_origin_ns != LS_NO_TIME && added_origin_ns != LS_NO_TIME
         && !__builtin_sub_overflow (added_origin_ns, base_origin_ns, start_ns)
         && *start_ns <= base->duration_ns && *start_ns >= -added->duration_ns;
}

static gint64
guess_start (const LsCapture *base, const LsCapture *added, GArray *problems)
{
  gint64 start_ns;

  for (guint clock = 0; clock < LS_N_CLOCKS; clock++)
    if (overlap_by (base, base->clock_origins_ns[clock], added, added->clock_origins_ns[clock],
                    &start_ns))
      return start_ns;
  /* Most formats do not name their clock. It may be the other's own, or one that the other read. */
  if (overlap_by (base, base->origin_ns, added, added->origin_ns, &start_ns))
    return start_ns;
  for (guint clock = 0; clock < LS_N_CLOCKS; clock++)
    if (overlap_by (base, base->clock_origins_ns[clock], added, added->origin_ns, &start_ns)
        || overlap_by (base, base->origin_ns, added, added->clock_origins_ns[clock], &start_ns))
      return start_ns;
  ls_problems_add (problems, &(LsProblem){ LS_PROBLEM_NO_COMMON_CLOCK, 1, LS_NO_OFFSET });
  return 0;
}

LsCapture *
ls_captures_merge_with (const LsCapture *base, const GPtrArray *base_notes, const LsCapture *added,
                        gint64 start_ns, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsCapture) merged = ls_capture_new (ls_backing_new (LS_BUILDER_DEFAULT_BUDGET));
  gint64 offset_ns =
      start_ns == LS_NO_TIME ? guess_start (base, added, merged->problems) : start_ns;
  Part parts[] = { { base, MAX (-offset_ns, 0), base_notes },
                   { added, MAX (offset_ns, 0), added->notes } };

  merged->format = g_str_equal (base->format, added->format)
                       ? g_strdup (base->format)
                       : g_strconcat (base->format, "+", added->format, NULL);
  merged->origin_ns = (gint64) ((guint64) base->origin_ns - (guint64) parts[0].shift_ns);
  memcpy (merged->clock_origins_ns, base->clock_origins_ns, sizeof merged->clock_origins_ns);
  ls_capture_shift_clocks (merged, -parts[0].shift_ns);
  merged->duration_ns =
      MAX (parts[0].shift_ns + base->duration_ns, parts[1].shift_ns + added->duration_ns);
  if (merged->duration_ns > LS_DURATION_MAX)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_LIMIT,
                         _ ("The captures lie too far apart. Choose a smaller offset."));
  else if (copy_parts (merged, parts, G_N_ELEMENTS (parts), cancellable))
    return ls_backing_check (merged->backing, error) ? g_steal_pointer (&merged) : NULL;
  else if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error_literal (
        error, LS_ERROR, LS_ERROR_DAMAGED,
        _ ("One of the captures has a damaged block. Convert its original again."));
  return NULL;
}

LsCapture *
ls_captures_merge (const LsCapture *base, const LsCapture *added, gint64 start_ns,
                   GCancellable *cancellable, GError **error)
{
  return ls_captures_merge_with (base, base->notes, added, start_ns, cancellable, error);
}
