/* Reads trace.dat files, one processor's buffer after the other. */
#include "model/import/importer.h"
#include "model/import/source-limits.h"
#include "model/import/trace-cmd/fields.h"
#include "model/import/trace-cmd/page.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#define READ_BYTES (256 << 10)
#define MAX_LISTED_THREADS (1 << 18)

typedef struct
{
  LsImport *import;
  LsDatContainer *container;
  LsDatFields *fields;
  LsProcesses *processes;
  LsKernel *kernel;
  GHashTable *thread_groups; /* process ids by thread id */
  guint64 bytes_read;
  gint64 latest_tid; /* events come in runs of one thread */
  gint64 latest_pid;
} Reader;

static LsProbe
probe (const char *head, gsize size)
{
  return size >= strlen (LS_DAT_MAGIC) && g_str_has_prefix (head, LS_DAT_MAGIC) ? LS_PROBE_YES
                                                                                : LS_PROBE_NO;
}

static gint64
find_process (const Reader *self, gint64 tid)
{
  int pid = GPOINTER_TO_INT (g_hash_table_lookup (self->thread_groups, GINT_TO_POINTER (tid)));

  return pid > 0 ? pid : LS_UNKNOWN_ID;
}

static void
add_thread_group (Reader *self, int tid, const char *text)
{
  g_hash_table_insert (self->thread_groups, GINT_TO_POINTER (tid),
                       GINT_TO_POINTER (g_ascii_strtoll (text, NULL, 10)));
}

static void
add_thread_name (Reader *self, int tid, const char *text)
{
  ls_processes_name_thread (self->processes, find_process (self, tid), tid,
                            g_str_equal (text, "<...>") ? NULL : text);
}

/* Each line is a thread id, a space and a value. @text is cut up in place. */
static void
read_thread_list (Reader *self, char *text, void (*add) (Reader *, int, const char *))
{
  char *next;

  for (guint i = 0; text != NULL && i < MAX_LISTED_THREADS; text = next, i++)
    {
      guint64 tid;
      char *rest;

      next = strchr (text, '\n');
      if (next != NULL)
        *next++ = '\0';
      tid = g_ascii_strtoull (text, &rest, 10);
      if (tid > 0 && tid <= G_MAXINT && *rest == ' ')
        add (self, (int) tid, rest + 1);
    }
}

static guint64
convert_time (const LsDatContainer *container, guint64 stamp)
{
  /* In two halves, because the product has up to 96 bits. */
  if (container->multiplier != 0)
    stamp = ((stamp >> 32) * container->multiplier << (32 - container->shift))
            + ((stamp & G_MAXUINT32) * container->multiplier >> container->shift);
  return stamp + container->time_offset_ns;
}

static void
report (const Reader *self, LsProblemKind kind, guint64 offset)
{
  ls_dat_container_report (self->container, kind, 1, offset, NULL);
}

/* Events in a compressed chunk all have the chunk's @offset. */
static void
read_page (Reader *self, const LsDatBuffer *buffer, const guint8 *bytes, gsize size, guint64 offset)
{
  LsDatPage page = ls_dat_page_open (self->container, bytes, size, buffer->page_size);
  LsDatCursor record;

  if (page.n_lost > 0)
    ls_dat_container_report (self->container, LS_PROBLEM_LOST_EVENTS, page.n_lost, offset, NULL);
  while (ls_dat_page_next (&page, &record))
    {
      guint64 time_ns = convert_time (self->container, page.stamp);
      LsKernelEvent event = { .time_ns = (gint64) time_ns,
                              .cpu = buffer->cpu,
                              .offset =
                                  offset + (buffer->is_compressed ? 0 : record.memory - bytes) };

      if (time_ns > LS_TIME_MAX)
        report (self, LS_PROBLEM_INVALID_EVENT, event.offset);
      else if (!ls_dat_fields_decode (self->fields, &record, &event))
        report (self, LS_PROBLEM_UNKNOWN_EVENT, event.offset);
      else
        {
          if (event.tid != self->latest_tid)
            self->latest_pid = find_process (self, event.tid);
          self->latest_tid = event.tid;
          event.pid = self->latest_pid;
          ls_kernel_add_event (self->kernel, &event);
        }
    }
  if (page.records.has_failed && (size == buffer->page_size || !self->container->is_cut))
    report (self, LS_PROBLEM_DAMAGED_BLOCK, offset);
}

/* Takes one compressed chunk, or some of the *@left bytes of plain pages. */
static guint8 *
take_pages (Reader *self, const LsDatBuffer *buffer, LsDatCursor *cursor, guint64 *left,
            gsize *size)
{
  guint64 wanted =
      MIN (*left, (guint64) MAX (READ_BYTES / buffer->page_size, 1) * buffer->page_size);

  if (buffer->is_compressed)
    {
      --*left;
      return ls_dat_cursor_read_block (cursor, self->container->compression, size);
    }
  *size = MIN (wanted, ls_dat_cursor_get_left (cursor));
  *left = *size < wanted ? 0 : *left - wanted;
  self->container->is_cut |= *size < wanted;
  return (guint8 *) ls_dat_cursor_read_text (cursor, *size);
}

static gboolean
read_buffer (Reader *self, const LsDatBuffer *buffer, GError **error)
{
  LsDatCursor cursor = ls_dat_cursor_at (&self->container->file, buffer->offset);
  guint64 left = buffer->is_compressed ? ls_dat_cursor_read_number (&cursor, 4) : buffer->size;

  self->container->is_cut |= cursor.has_failed;
  while (left > 0 && !cursor.has_failed)
    {
      guint64 offset = cursor.position;
      gsize size = 0;
      g_autofree guint8 *pages = take_pages (self, buffer, &cursor, &left, &size);

      /* Buffers do not overlap, so a file that makes us read more than its size is damaged. */
      self->bytes_read += cursor.position - offset;
      if (buffer->is_compressed)
        ls_source_count_unpacked (self->import->source, size);
      cursor.has_failed |= self->bytes_read > cursor.end;
      if (cursor.has_failed && self->container->is_cut)
        break;
      if (pages == NULL || cursor.has_failed)
        report (self, LS_PROBLEM_DAMAGED_BLOCK, offset);
      else
        for (gsize at = 0; at < size; at += buffer->page_size)
          read_page (self, buffer, pages + at, MIN (size - at, buffer->page_size),
                     offset + (buffer->is_compressed ? 0 : at));
      if (!ls_import_go_on_at (self->import,
                               MIN ((double) self->bytes_read / (double) cursor.end, 1), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_events (LsImport *import, LsDatContainer *container, GError **error)
{
  g_autoptr (LsProcesses) processes = ls_processes_new (import->builder);
  g_autoptr (LsKernel) kernel = ls_kernel_new (import->builder, processes);
  g_autoptr (GHashTable) thread_groups = g_hash_table_new (NULL, NULL);
  Reader self = { .import = import,
                  .container = container,
                  .fields = ls_dat_fields_new (container),
                  .processes = processes,
                  .kernel = kernel,
                  .thread_groups = thread_groups,
                  .latest_pid = LS_UNKNOWN_ID };
  gboolean goes_on = TRUE;

  read_thread_list (&self, container->thread_groups, add_thread_group);
  read_thread_list (&self, container->thread_names, add_thread_name);
  for (guint i = 0;
       i < container->buffers->len && goes_on && self.bytes_read <= container->file.end; i++)
    goes_on = read_buffer (&self, &g_array_index (container->buffers, LsDatBuffer, i), error);
  ls_dat_fields_free (self.fields);
  if (!goes_on)
    return FALSE;
  ls_kernel_finish (kernel);
  if (container->counts_ticks && container->multiplier == 0)
    ls_dat_container_report (container, LS_PROBLEM_ESTIMATED_TIMES, 1, LS_NO_OFFSET,
                             "the trace clock counts ticks, and each is shown as a nanosecond");
  if (ls_source_get_error (import->source) != NULL)
    ls_import_note_end (import, FALSE, 0);
  else if (container->is_cut)
    report (&self, LS_PROBLEM_CUT_SHORT, container->file.end);
  return TRUE;
}

static gboolean
read_file (LsImport *import, GError **error)
{
  g_autoptr (LsDatContainer) container = NULL;
  guint64 size;
  int fd = ls_import_open_seekable (import, &size, error);
  gboolean is_read;

  if (fd < 0)
    return FALSE;
  container = ls_dat_container_new (fd, size, import->builder, error);
  is_read = container != NULL && read_events (import, container, error);
  close (fd);
  return is_read;
}

const LsImporter ls_importer_trace_cmd = {
  .id = "trace-cmd",
  .title = N_ ("trace-cmd recording"),
  .probe = probe,
  .read = read_file,
};
