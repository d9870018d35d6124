#include "model/export/chrome/writer.h"

#include "model/base/output-file.h"
#include "model/base/wordings.h"
#include "model/export/chrome/directory-json.h"
#include "model/export/chrome/writer-private.h"
#include "model/export/json-writer.h"

#define FLUSH_BYTES ((gsize) 1 << 20)
#define ARGS_BUDGET_BYTES ((gsize) 256 << 20)

typedef struct
{
  LsChromeWriter writer;
  LsOutputFile *file;
  LsProgress *progress;
  GCancellable *cancellable;
} Saving;

static gboolean
flush (Saving *self, gsize min_bytes, GError **error)
{
  GString *out = self->writer.out;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (out->len < min_bytes)
    return TRUE;
  if (!ls_output_file_write (self->file, out->str, out->len, error))
    return FALSE;
  g_string_truncate (out, 0);
  return TRUE;
}

static void
append_names (LsChromeWriter *self, const char *kind, const LsChromeThread *thread,
              guint sort_index)
{
  g_autofree char *naming = g_strconcat (kind, "_name", NULL);
  g_autofree char *sorting = g_strconcat (kind, "_sort_index", NULL);

  ls_chrome_open_event (self, 'M', naming, thread, 0);
  ls_json_append_string (g_string_append (self->out, ",\"args\":{\"name\":"), thread->name);
  g_string_append (self->out, "}}");
  ls_chrome_open_event (self, 'M', sorting, thread, 0);
  g_string_append_printf (self->out, ",\"args\":{\"sort_index\":%u}}", sort_index);
}

/* Older versions of Perfetto read nothing after a member that they do not know, so the events come
 * first, and the directory rides on one that says nothing new. */
static void
append_head (LsChromeWriter *self)
{
  const LsCapture *capture = self->capture;

  g_string_append_printf (
      self->out,
      "{\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"process_sort_index\",\"pid\":%u,\"ts\":0,"
      "\"args\":{\"sort_index\":0},\"ls\":",
      self->threads.pids[ls_capture_get_lane (capture, 0)->group->index]);
  ls_directory_append_json (capture, self->out);
  g_string_append_c (self->out, '}');
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsGroup *group = ls_capture_get_lane (capture, i)->group;
      g_autofree char *wordings = LS_WORDINGS_OF (ls_group_dup_title (group));
      const char *title = group->kind == LS_GROUP_PROCESS && group->name
                              ? group->name
                              : ls_wordings_get_plain (wordings);
      guint32 pid = self->threads.pids[group->index];

      if (i == 0 || ls_capture_get_lane (capture, i - 1)->group != group)
        append_names (self, "process", &(LsChromeThread){ pid, pid, (char *) title }, i);
    }
  for (guint i = 0; i < self->threads.threads->len; i++)
    append_names (self, "thread", &g_array_index (self->threads.threads, LsChromeThread, i), i);
  for (guint i = 0; i < capture->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (capture->notes, i);

      ls_chrome_open_event (self, 'i', *note->text ? note->text : ls_note_kind_get_id (note->kind),
                            &g_array_index (self->threads.threads, LsChromeThread, 0),
                            note->span.start_ns);
      g_string_append (self->out, ",\"s\":\"g\",\"cat\":\"note\",\"args\":{},\"ls\":[]}");
    }
}

static gboolean
write_events (Saving *self, GError **error)
{
  const LsCapture *capture = self->writer.capture;
  double start = self->progress ? MAX (ls_progress_get (self->progress), 0) : 0;
  guint64 n_blocks = 0;
  guint64 n_written = 0;

  for (guint32 id = 0; id < capture->rows->len; id++)
    n_blocks += ls_row_count_nodes (ls_capture_get_row (capture, id), 0);
  for (guint i = 0; i < capture->lanes->len; i++)
    for (guint j = 0; j < ls_capture_get_lane (capture, i)->rows->len; j++)
      {
        const LsRow *row = ls_lane_get_row (ls_capture_get_lane (capture, i), j);

        for (guint32 index = 0; index < ls_row_count_nodes (row, 0); index++)
          {
            ls_chrome_append_block (&self->writer, row, index);
            ls_progress_set (self->progress,
                             start
                                 + (1 - start) * (double) ++n_written / (double) MAX (n_blocks, 1));
            if (!flush (self, FLUSH_BYTES, error))
              return FALSE;
          }
      }
  return TRUE;
}

static gboolean
write_stacks (Saving *self, GError **error)
{
  const LsCapture *capture = self->writer.capture;
  GString *out = g_string_append (self->writer.out, ",\n\"stackFrames\":{");

  for (guint32 id = 1; id < capture->stacks->len; id++)
    {
      const LsStack *stack = ls_capture_get_stack (capture, id);

      g_string_append_printf (out, "%s\n\"%u\":{\"name\":", id > 1 ? "," : "", id);
      ls_json_append_string (out, ls_capture_get_name (capture, stack->function));
      ls_json_append_string (g_string_append (out, ",\"category\":"),
                             ls_capture_get_category (capture, stack->function));
      if (stack->caller != 0)
        g_string_append_printf (out, ",\"parent\":\"%u\"", stack->caller);
      g_string_append_c (out, '}');
      if (!flush (self, FLUSH_BYTES, error))
        return FALSE;
    }
  g_string_append_c (out, '}');
  return TRUE;
}

static gboolean
write_all (Saving *self, GError **error)
{
  const GArray *properties = self->writer.capture->properties;
  GString *out = self->writer.out;

  append_head (&self->writer);
  if (!write_events (self, error))
    return FALSE;
  g_string_append (out, "\n],\n\"displayTimeUnit\":\"ns\",\n\"otherData\":{");
  for (guint i = 0; i < properties->len; i++)
    {
      ls_json_append_string (i > 0 ? g_string_append_c (out, ',') : out,
                             g_array_index (properties, LsProperty, i).key);
      ls_json_append_string (g_string_append_c (out, ':'),
                             g_array_index (properties, LsProperty, i).value);
    }
  g_string_append_c (out, '}');
  if (self->writer.capture->stacks->len > 1 && !write_stacks (self, error))
    return FALSE;
  g_string_append (out, "}\n");
  return flush (self, 0, error);
}

gboolean
ls_chrome_json_save (const LsCapture *capture, const char *path, LsProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (LsOutputFile) file = ls_output_file_new (path, error);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (LsArgsReader) args = ls_args_reader_new (capture, ARGS_BUDGET_BYTES);
  g_auto (LsChromeThreads) threads = ls_chrome_threads_make (capture);

  return file != NULL
         && write_all (&(Saving){ { capture, out, threads, args }, file, progress, cancellable },
                       error)
         && ls_backing_check (capture->backing, error) && ls_output_file_commit (file, error);
}
