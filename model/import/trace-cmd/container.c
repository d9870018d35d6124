#include "model/import/trace-cmd/container.h"

#include "model/base/error.h"
#include "model/import/trace-cmd/parts.h"
#include "model/import/trace-cmd/salvage.h"

#include <glib/gi18n.h>
#include <string.h>

#define MIN_PAGE_BYTES 64
#define MAX_PAGE_BYTES (16 << 20)
#define MAX_CLOCK_LIST_BYTES 1024
#define MAX_BUFFERS (1 << 18)
#define MAX_INSTANCES 1024
#define MAX_SALVAGED_SECTIONS 4096
#define NAME_BYTES 32
#define SECTION_IS_COMPRESSED 1

/* A section has the id of the option that points to it. */
enum
{
  OPTION_DONE = 0,
  OPTION_BUFFER = 3,
  OPTION_CPU_COUNT = 8,
  OPTION_TEXT_BUFFER = 22,
};

/* What the options say of where things are. */
typedef struct
{
  gboolean has_sections;
  guint64 n_cpus;
  guint64 instances[MAX_INSTANCES];
  guint n_instances;
  guint64 parts[LS_DAT_PART_THREAD_NAMES + 1];
  guint64 next_options;
  gboolean has_text_trace;
  gboolean is_broken;
} Layout;

void
ls_dat_container_report (const LsDatContainer *self, LsProblemKind kind, guint64 count,
                         guint64 offset, const char *detail)
{
  ls_builder_add_problem (
      self->builder,
      &(LsProblem){ .kind = kind, .count = count, .offset = offset, .detail = (char *) detail });
}

static void
report_damage (LsDatContainer *self, Layout *layout, guint64 offset)
{
  layout->is_broken = TRUE;
  if (offset >= self->file.end)
    self->is_cut = TRUE;
  else
    ls_dat_container_report (self, LS_PROBLEM_DAMAGED_BLOCK, 1, offset, NULL);
}

static gboolean
is_page_size (guint size)
{
  return size >= MIN_PAGE_BYTES && size <= MAX_PAGE_BYTES;
}

static void
read_buffer (LsDatContainer *self, Layout *layout, LsDatCursor *cursor, LsDatBuffer buffer)
{
  buffer.offset = ls_dat_cursor_read_number (cursor, 8);
  buffer.size = ls_dat_cursor_read_number (cursor, 8);
  if (buffer.size == 0)
    return;
  if (buffer.cpu >= LS_DAT_MAX_CPUS || !is_page_size (buffer.page_size)
      || self->buffers->len == MAX_BUFFERS)
    report_damage (self, layout, buffer.offset);
  else
    g_array_append_val (self->buffers, buffer);
}

/* Moves past a section's header. Contents have an end of their own, so its size is skipped.
 */
static gboolean
enter_section (LsDatCursor *cursor, guint id, gboolean *is_compressed)
{
  guint64 found_id = ls_dat_cursor_read_number (cursor, 2);

  *is_compressed = (ls_dat_cursor_read_number (cursor, 2) & SECTION_IS_COMPRESSED) != 0;
  return ls_dat_cursor_skip (cursor, sizeof (guint32) + sizeof (guint64)) && found_id == id;
}

/* The cursor may read from *@block, which the caller frees. */
static LsDatCursor
open_section (const LsDatContainer *self, guint64 offset, guint id, guint8 **block)
{
  LsDatCursor cursor = ls_dat_cursor_at (&self->file, offset);
  gboolean is_compressed;
  gsize size;

  cursor.has_failed = !enter_section (&cursor, id, &is_compressed);
  if (cursor.has_failed || !is_compressed)
    return cursor;
  *block = ls_dat_cursor_read_block (&cursor, self->compression, &size);
  if (*block != NULL)
    return ls_dat_cursor_over (&cursor, *block, size);
  cursor.has_failed = TRUE;
  return cursor;
}

static void
read_instance_option (LsDatContainer *self, Layout *layout, LsDatCursor *option)
{
  guint64 offset = ls_dat_cursor_read_number (option, 8);
  LsDatCursor section = ls_dat_cursor_at (&self->file, offset);
  LsDatBuffer buffer = { 0 };
  char name[NAME_BYTES], clock[NAME_BYTES];

  ls_dat_cursor_read_name (option, name, sizeof name);
  ls_dat_cursor_read_name (option, clock, sizeof clock);
  ls_dat_note_clock (self, clock);
  buffer.page_size = ls_dat_cursor_read_number (option, 4);
  option->has_failed |= !enter_section (&section, OPTION_BUFFER, &buffer.is_compressed);
  for (guint64 n = ls_dat_cursor_read_number (option, 4); n > 0 && !option->has_failed; n--)
    {
      buffer.cpu = ls_dat_cursor_read_number (option, 4);
      read_buffer (self, layout, option, buffer);
    }
}

static void
read_option (LsDatContainer *self, Layout *layout, guint id, LsDatCursor *option, guint64 offset)
{
  if (id == OPTION_DONE)
    layout->next_options = ls_dat_cursor_read_number (option, 8);
  else if (id == OPTION_BUFFER && layout->has_sections)
    read_instance_option (self, layout, option);
  else if (id == OPTION_BUFFER && layout->n_instances < MAX_INSTANCES)
    layout->instances[layout->n_instances++] = ls_dat_cursor_read_number (option, 8);
  else if (id == OPTION_BUFFER)
    option->has_failed = TRUE;
  else if (id == OPTION_CPU_COUNT && option->end == sizeof (guint32))
    layout->n_cpus = ls_dat_cursor_read_number (option, 4);
  else if (id == OPTION_TEXT_BUFFER)
    layout->has_text_trace = TRUE;
  else if (id >= LS_DAT_PART_HEADERS && id <= LS_DAT_PART_THREAD_NAMES)
    layout->parts[id] = ls_dat_cursor_read_number (option, 8);
  else
    ls_dat_read_option (self, id, option, offset);
  if (option->has_failed)
    report_damage (self, layout, offset);
}

static void
read_options (LsDatContainer *self, Layout *layout, LsDatCursor *cursor, guint64 offset)
{
  for (gboolean is_done = FALSE; !is_done && !cursor->has_failed;)
    {
      guint id = ls_dat_cursor_read_number (cursor, 2);
      g_autofree char *content = NULL;
      LsDatCursor option;
      guint64 size;

      is_done = id == OPTION_DONE;
      if (is_done && !layout->has_sections)
        break;
      size = ls_dat_cursor_read_number (cursor, 4);
      content = ls_dat_cursor_read_text (cursor, size);
      option = ls_dat_cursor_over (cursor, content, size);
      if (content != NULL)
        read_option (self, layout, id, &option, offset);
    }
}

static void
read_version_6_instance (LsDatContainer *self, Layout *layout, LsDatCursor *cursor)
{
  guint64 offset = cursor->position;
  g_autofree char *clocks = NULL;
  guint64 clocks_size;
  char word[NAME_BYTES];

  ls_dat_cursor_read_name (cursor, word, sizeof word);
  /* Instances are listed once, which keeps a list from leading back to itself. */
  if (g_str_equal (word, "options  ") && cursor == &self->file)
    {
      read_options (self, layout, cursor, offset);
      ls_dat_cursor_read_name (cursor, word, sizeof word);
    }
  if (g_str_equal (word, "latency  "))
    layout->has_text_trace = TRUE;
  else if (!g_str_equal (word, "flyrecord") || layout->n_cpus > LS_DAT_MAX_CPUS)
    report_damage (self, layout, offset);
  else
    {
      for (guint cpu = 0; cpu < layout->n_cpus; cpu++)
        read_buffer (self, layout, cursor,
                     (LsDatBuffer){ .cpu = cpu, .page_size = self->page_size });
      if (cursor->has_failed)
        report_damage (self, layout, cursor->end);
      /* Where no clock is listed, the padding reads as an empty list. */
      clocks_size = ls_dat_cursor_read_number (cursor, 8);
      if (clocks_size <= MAX_CLOCK_LIST_BYTES)
        clocks = ls_dat_cursor_read_text (cursor, clocks_size);
      ls_dat_note_clock (self, clocks ? clocks : "");
    }
}

static void
read_version_6 (LsDatContainer *self, Layout *layout)
{
  for (LsDatPart part = LS_DAT_PART_HEADERS; part <= LS_DAT_PART_THREAD_NAMES; part++)
    ls_dat_read_part (self, &self->file, part);
  layout->n_cpus = ls_dat_cursor_read_number (&self->file, 4);
  read_version_6_instance (self, layout, &self->file);
  for (guint i = 0; i < layout->n_instances; i++)
    {
      LsDatCursor cursor = ls_dat_cursor_at (&self->file, layout->instances[i]);

      read_version_6_instance (self, layout, &cursor);
    }
}

/* Sections follow one another from the end of the file's header. */
static void
salvage_sections (LsDatContainer *self)
{
  LsDatCursor cursor = self->file;

  for (guint i = 0; i < MAX_SALVAGED_SECTIONS && ls_dat_cursor_get_left (&cursor) > 0; i++)
    {
      gboolean is_compressed;
      gboolean has_pages = enter_section (&cursor, OPTION_BUFFER, &is_compressed);
      LsDatCursor header = ls_dat_cursor_at (&cursor, cursor.position - sizeof (guint64));
      guint64 size = ls_dat_cursor_read_number (&header, 8);
      guint64 start = cursor.position;

      ls_dat_cursor_skip (&cursor, size);
      if (has_pages)
        ls_dat_salvage_buffers (self, start, cursor.has_failed ? cursor.end : cursor.position,
                                is_compressed);
    }
}

static void
read_version_7 (LsDatContainer *self, Layout *layout)
{
  guint64 unpacked_bytes = 0;

  layout->has_sections = TRUE;
  layout->next_options = ls_dat_cursor_read_number (&self->file, 8);
  layout->is_broken = layout->next_options == 0;
  while (layout->next_options != 0)
    {
      guint64 offset = layout->next_options;
      g_autofree guint8 *block = NULL;
      LsDatCursor cursor = open_section (self, offset, OPTION_DONE, &block);

      layout->next_options = 0;
      read_options (self, layout, &cursor, offset);
      unpacked_bytes += block ? cursor.end : 0;
      cursor.has_failed |= unpacked_bytes > LS_DAT_MAX_PIECE_BYTES;
      /* Lists are appended, so a link that does not lead on is a loop. */
      if (cursor.has_failed || (layout->next_options != 0 && layout->next_options <= offset))
        {
          report_damage (self, layout, offset);
          break;
        }
    }
  for (LsDatPart part = LS_DAT_PART_HEADERS; part <= LS_DAT_PART_THREAD_NAMES; part++)
    if (layout->parts[part] != 0)
      {
        g_autofree guint8 *block = NULL;
        LsDatCursor cursor = open_section (self, layout->parts[part], part, &block);

        ls_dat_read_part (self, &cursor, part);
        if (cursor.has_failed)
          report_damage (self, layout, layout->parts[part]);
      }
  if (layout->is_broken && self->buffers->len == 0 && is_page_size (self->page_size))
    salvage_sections (self);
}

static gboolean
read_compression (LsDatContainer *self, GError **error)
{
  char name[NAME_BYTES], version[NAME_BYTES];

  ls_dat_cursor_read_name (&self->file, name, sizeof name);
  ls_dat_cursor_read_name (&self->file, version, sizeof version);
  if (g_str_equal (name, "zstd"))
    self->compression = LS_DAT_ZSTD;
  else if (g_str_equal (name, "zlib"))
    self->compression = LS_DAT_ZLIB;
  else if (!g_str_equal (name, "none") && !self->file.has_failed)
    {
      g_set_error_literal (error, LS_ERROR, LS_ERROR_TOO_NEW,
                           _ ("This trace-cmd file is compressed in an unknown way. Rewrite it "
                              "with “trace-cmd convert --compression zstd”."));
      return FALSE;
    }
  return TRUE;
}

static gboolean
check_buffers (LsDatContainer *self, const Layout *layout, GError **error)
{
  if (layout->has_text_trace && self->buffers->len == 0)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                         _ ("This trace-cmd file holds a latency tracer’s report instead of "
                            "events. Record with “trace-cmd record -e sched” and without “-p”."));
  else if (layout->is_broken && self->buffers->len == 0)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                         _ ("This trace-cmd file is cut short or damaged, and the list of where "
                            "its events are is missing. Copy or record it again."));
  else
    {
      if (layout->has_text_trace)
        ls_dat_container_report (self, LS_PROBLEM_UNREAD_PART, 1, LS_NO_OFFSET,
                                 "a latency tracer's report");
      return TRUE;
    }
  return FALSE;
}

LsDatContainer *
ls_dat_container_new (int fd, guint64 size, LsBuilder *builder, GError **error)
{
  g_autoptr (LsDatContainer) self = g_new0 (LsDatContainer, 1);
  g_autofree Layout *layout = g_new0 (Layout, 1);
  char version[NAME_BYTES];

  self->builder = builder;
  self->file = (LsDatCursor){ .fd = fd, .end = size };
  self->buffers = g_array_new (FALSE, FALSE, sizeof (LsDatBuffer));
  self->formats = ls_dat_formats_new ();
  ls_dat_cursor_skip (&self->file, strlen (LS_DAT_MAGIC));
  ls_dat_cursor_read_name (&self->file, version, sizeof version);
  self->file.is_big_endian = ls_dat_cursor_read_number (&self->file, 1) != 0;
  self->long_size = ls_dat_cursor_read_number (&self->file, 1) == 4 ? 4 : 8;
  self->page_header_size = sizeof (guint64) + self->long_size;
  self->page_size = ls_dat_cursor_read_number (&self->file, 4);

  if (g_str_equal (version, "6") || self->file.has_failed)
    read_version_6 (self, layout);
  else if (!g_str_equal (version, "7"))
    {
      g_set_error_literal (error, LS_ERROR, LS_ERROR_TOO_NEW,
                           _ ("This trace-cmd file is neither of version 6 nor of version 7. "
                              "Rewrite it with “trace-cmd convert --file-version 7”."));
      return NULL;
    }
  else if (read_compression (self, error))
    read_version_7 (self, layout);
  else
    return NULL;
  return check_buffers (self, layout, error) ? g_steal_pointer (&self) : NULL;
}

void
ls_dat_container_free (LsDatContainer *self)
{
  g_array_unref (self->buffers);
  ls_dat_formats_free (self->formats);
  g_free (self->symbols);
  g_free (self->strings);
  g_free (self->thread_names);
  g_free (self->thread_groups);
  g_free (self);
}
