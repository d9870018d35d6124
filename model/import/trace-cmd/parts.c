#include "model/import/trace-cmd/parts.h"

#include <string.h>

#define STAMP_BYTES 8
#define NS_PER_US 1000
#define MAX_SHIFT 32
#define MAX_PROPERTY_BYTES 1024

enum
{
  OPTION_DATE = 1,
  OPTION_CLOCK = 4,
  OPTION_SYSTEM = 5,
  OPTION_TIME_OFFSET = 7,
  OPTION_OLD_THREAD_GROUPS = 8, /* gpuvis's recorder; trace-cmd has its processor count here */
  OPTION_RECORDER_VERSION = 9,
  OPTION_TIME_SHIFT = 12,
  OPTION_TICK_SCALE = 14,
  OPTION_THREAD_GROUPS = 32, /* gpuvis's recorder */
};

static char *
read_sized_text (LsDatCursor *cursor, guint size_bytes)
{
  return ls_dat_cursor_read_text (cursor, ls_dat_cursor_read_number (cursor, size_bytes));
}

static void
replace_text (char **text, char *replacement)
{
  g_free (*text);
  *text = replacement;
}

static void
read_headers (LsDatContainer *self, LsDatCursor *cursor)
{
  g_autofree char *page = NULL;
  const char *commit, *size;

  ls_dat_cursor_skip (cursor, sizeof "header_page");
  page = read_sized_text (cursor, 8);
  commit = page ? strstr (page, " commit;") : NULL;
  size = commit ? strstr (commit, "size:") : NULL;
  if (size != NULL)
    self->long_size = g_ascii_strtoull (size + strlen ("size:"), NULL, 10) == 4 ? 4 : 8;
  self->page_header_size = STAMP_BYTES + self->long_size;
  /* Some 32-bit kernels align the data to eight bytes. */
  if (page != NULL && strstr (page, " data;\toffset:16;") != NULL)
    self->page_header_size = 2 * STAMP_BYTES;
  ls_dat_cursor_skip (cursor, sizeof "header_event");
  ls_dat_cursor_skip (cursor, ls_dat_cursor_read_number (cursor, 8));
}

static void
read_formats (LsDatContainer *self, LsDatCursor *cursor)
{
  for (guint64 n = ls_dat_cursor_read_number (cursor, 4); n > 0 && !cursor->has_failed; n--)
    {
      g_autofree char *text = read_sized_text (cursor, 8);

      if (text != NULL)
        ls_dat_formats_add (self->formats, text);
    }
}

static void
read_systems (LsDatContainer *self, LsDatCursor *cursor)
{
  for (guint64 n = ls_dat_cursor_read_number (cursor, 4); n > 0 && !cursor->has_failed; n--)
    {
      char unused_name[1];

      ls_dat_cursor_read_name (cursor, unused_name, sizeof unused_name);
      read_formats (self, cursor);
    }
}

void
ls_dat_read_part (LsDatContainer *self, LsDatCursor *cursor, LsDatPart part)
{
  switch (part)
    {
    case LS_DAT_PART_HEADERS:
      read_headers (self, cursor);
      break;
    case LS_DAT_PART_FTRACE_FORMATS:
      read_formats (self, cursor);
      break;
    case LS_DAT_PART_EVENT_FORMATS:
      read_systems (self, cursor);
      break;
    case LS_DAT_PART_SYMBOLS:
      replace_text (&self->symbols, read_sized_text (cursor, 4));
      break;
    case LS_DAT_PART_STRINGS:
      replace_text (&self->strings, read_sized_text (cursor, 4));
      break;
    case LS_DAT_PART_THREAD_NAMES:
      replace_text (&self->thread_names, read_sized_text (cursor, 8));
      break;
    default:
      g_assert_not_reached ();
    }
}

void
ls_dat_note_clock (LsDatContainer *self, const char *text)
{
  static const char *const tick_clocks[] = { "counter", "uptime", "x86-tsc", "ppc-tb", NULL };
  const char *bracket = strchr (text, '[');
  const char *start = bracket ? bracket + 1 : text;
  g_autofree char *name = g_strndup (start, strcspn (start, "] \n"));

  self->counts_ticks |= g_strv_contains (tick_clocks, name);
}

static void
add_property (LsDatContainer *self, guint id, const char *key, const char *text)
{
  g_autofree char *value = g_utf8_make_valid (text, (gssize) strnlen (text, MAX_PROPERTY_BYTES));

  if (!(self->seen_options & 1U << id))
    ls_builder_add_property (self->builder, key, value);
  self->seen_options |= 1U << id;
}

void
ls_dat_read_option (LsDatContainer *self, guint id, LsDatCursor *option, guint64 offset)
{
  const char *text = (const char *) option->memory;

  switch (id)
    {
    case OPTION_DATE:
    case OPTION_TIME_OFFSET:
      self->time_offset_ns +=
          g_ascii_strtoull (text, NULL, 0) * (id == OPTION_DATE ? NS_PER_US : 1);
      break;
    case OPTION_CLOCK:
      ls_dat_note_clock (self, text);
      break;
    case OPTION_SYSTEM:
      add_property (self, id, "System", text);
      break;
    case OPTION_RECORDER_VERSION:
      add_property (self, id, "trace-cmd version", text);
      break;
    case OPTION_OLD_THREAD_GROUPS:
    case OPTION_THREAD_GROUPS:
      replace_text (&self->thread_groups, g_strdup (text));
      break;
    case OPTION_TIME_SHIFT:
      ls_dat_container_report (self, LS_PROBLEM_UNREAD_PART, 1, offset,
                               "corrections from a guest's clock to its host's");
      break;
    case OPTION_TICK_SCALE:
      self->multiplier = ls_dat_cursor_read_number (option, 4);
      self->shift = ls_dat_cursor_read_number (option, 4);
      if (self->shift > MAX_SHIFT)
        self->multiplier = 0;
      break;
    default:
      break;
    }
}
