#include "model/import/perf-data/header.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "model/base/error.h"

#define PIPE_HEADER_BYTES 16
#define FILE_HEADER_BYTES 104
#define SECTION_BYTES 16
#define MAX_SECTION_BYTES ((guint64) 32 << 20)
#define N_FEATURE_WORDS 4
#define BUILD_ID_FIELD_BYTES 24
#define MISC_BUILD_ID_HAS_SIZE (1U << 15)
#define EVENT_UPDATE_NAME 2

enum
{

  FEATURE_BUILD_IDS = 2,
  FEATURE_HOST_NAME = 3,
  FEATURE_KERNEL_RELEASE = 4,
  FEATURE_PERF_VERSION = 5,
  FEATURE_MACHINE = 6,
  FEATURE_PROCESSOR = 8,
  FEATURE_COMMAND_LINE = 11,
  FEATURE_EVENT_NAMES = 12,
  FEATURE_DIRECTORY = 24,
  FEATURE_WALL_CLOCK = 29,
};

typedef struct
{
  guint64 offset;
  guint64 size;
} Section;

static Section
take_section (LsPerfCursor *cursor)
{
  guint64 offset = ls_perf_take_u64 (cursor);

  return (Section){ offset, ls_perf_take_u64 (cursor) };
}

static gboolean
is_in_file (const LsPerfSession *session, Section section)
{
  return section.offset <= session->file_size
         && section.size <= session->file_size - section.offset;
}

/* Returns the memory that @cursor reads; NULL, with a cursor that has overrun, on failure. */
static guint8 *
load_section (const LsPerfSession *session, Section section, LsPerfCursor *cursor)
{
  g_autofree guint8 *bytes = NULL;

  *cursor = (LsPerfCursor){ .has_overrun = TRUE };
  if (!is_in_file (session, section) || section.size > MAX_SECTION_BYTES)
    return NULL;
  bytes = g_malloc (section.size + 1);
  if (pread (session->fd, bytes, section.size, (off_t) section.offset) != (gssize) section.size)
    return NULL;
  *cursor = (LsPerfCursor){ bytes, section.size };
  return g_steal_pointer (&bytes);
}

static const char *
take_string (LsPerfCursor *cursor)
{
  return ls_perf_take_text (cursor, ls_perf_take_u32 (cursor));
}

static gboolean
read_build_id (LsPerfSession *session, const LsPerfRecord *record)
{
  LsPerfCursor body = record->body;
  guint mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
  const guint8 *bytes;
  const char *path;
  LsBuildId id;

  ls_perf_take_u32 (&body); /* the pid of a virtual machine */
  bytes = ls_perf_take (&body, BUILD_ID_FIELD_BYTES, 1);
  path = ls_perf_take_text (&body, body.left);
  if (body.has_overrun || bytes == NULL)
    return FALSE;
  id = ls_build_id_make (bytes, record->misc & MISC_BUILD_ID_HAS_SIZE ? bytes[LS_BUILD_ID_MAX_BYTES]
                                                                      : LS_BUILD_ID_MAX_BYTES);
  /* The kernel is listed under the path of its image, if perf found one. */
  if (mode == PERF_RECORD_MISC_KERNEL && path[0] != '[' && strstr (path, ".ko") == NULL)
    path = LS_KERNEL_PATH;
  if (mode != PERF_RECORD_MISC_GUEST_KERNEL && mode != PERF_RECORD_MISC_GUEST_USER)
    ls_symbols_set_build_id (session->symbols, path, &id);
  return TRUE;
}

static void
read_build_ids (LsPerfSession *session, LsPerfCursor *cursor)
{
  while (cursor->left > 0 && !cursor->has_overrun)
    {
      LsPerfRecord record = ls_perf_take_record (cursor, 0);

      cursor->has_overrun = !read_build_id (session, &record);
    }
}

static void
read_event_names (LsPerfSession *session, LsPerfCursor *cursor)
{
  guint32 n_events = ls_perf_take_u32 (cursor);
  guint32 attribute_bytes = ls_perf_take_u32 (cursor);

  for (guint32 i = 0; i < n_events && !cursor->has_overrun; i++)
    {
      guint32 n_ids;

      ls_perf_take (cursor, attribute_bytes, 1);
      n_ids = ls_perf_take_u32 (cursor);
      ls_perf_event_set_name (ls_perf_events_get (session->events, i), take_string (cursor));
      ls_perf_take (cursor, n_ids, sizeof (guint64));
    }
}

static const char *
add_property (LsPerfSession *session, const char *key, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);

  if (*valid != '\0')
    ls_builder_add_property (session->import->builder, key, valid);
  return value;
}

static void
read_command_line (LsPerfSession *session, LsPerfCursor *cursor)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint32 left = ls_perf_take_u32 (cursor); left > 0 && !cursor->has_overrun; left--)
    g_string_append_printf (line, left > 1 ? "%s " : "%s", take_string (cursor));
  add_property (session, "Command", line->str);
}

static void
read_wall_clock (LsPerfSession *session, LsPerfCursor *cursor)
{
  guint64 wall_ns, own_ns;

  ls_perf_take_u64 (cursor); /* a version, and the id of the events' clock */
  wall_ns = ls_perf_take_u64 (cursor);
  own_ns = ls_perf_take_u64 (cursor);
  if (!cursor->has_overrun && wall_ns <= LS_TIME_MAX && own_ns <= LS_TIME_MAX)
    ls_builder_add_clock_reading (session->import->builder, LS_CLOCK_REALTIME, (gint64) own_ns,
                                  (gint64) wall_ns);
}

static gboolean
read_feature (LsPerfSession *session, guint64 feature, LsPerfCursor cursor)
{
  switch (feature)
    {
    case FEATURE_BUILD_IDS:
      read_build_ids (session, &cursor);
      break;
    case FEATURE_HOST_NAME:
      add_property (session, "Host", take_string (&cursor));
      break;
    case FEATURE_KERNEL_RELEASE:
      ls_symbols_set_kernel_release (session->symbols,
                                     add_property (session, "Kernel", take_string (&cursor)));
      break;
    case FEATURE_PERF_VERSION:
      add_property (session, "perf version", take_string (&cursor));
      break;
    case FEATURE_MACHINE:
      g_free (session->machine);
      session->machine = g_strdup (add_property (session, "Architecture", take_string (&cursor)));
      break;
    case FEATURE_PROCESSOR:
      add_property (session, "CPU", take_string (&cursor));
      break;
    case FEATURE_COMMAND_LINE:
      read_command_line (session, &cursor);
      break;
    case FEATURE_EVENT_NAMES:
      read_event_names (session, &cursor);
      break;
    case FEATURE_WALL_CLOCK:
      read_wall_clock (session, &cursor);
      break;
    case FEATURE_DIRECTORY:
      session->is_directory = TRUE;
      break;
    default:
      return TRUE;
    }
  return !cursor.has_overrun;
}

static void
load_feature (LsPerfSession *session, guint feature, guint64 entry_offset)
{
  LsPerfCursor entry, content;
  g_autofree guint8 *entry_bytes =
      load_section (session, (Section){ entry_offset, SECTION_BYTES }, &entry);
  g_autofree guint8 *content_bytes = NULL;
  Section section = take_section (&entry);

  if (entry.has_overrun || !is_in_file (session, section))
    session->is_cut = TRUE;
  else if (section.size > 0)
    {
      content_bytes = load_section (session, section, &content);
      if (!read_feature (session, feature, content))
        ls_perf_complain (session, LS_PROBLEM_DAMAGED_TEXT, section.offset, NULL);
    }
}

/* After the records comes a section for each bit that is set in the header. */
static void
read_features (LsPerfSession *session, LsPerfCursor *bits)
{
  guint64 entry_offset = session->data_end;

  for (guint word = 0; word < N_FEATURE_WORDS; word++)
    for (guint64 set = ls_perf_take_u64 (bits); set != 0; set &= set - 1)
      {
        load_feature (session, word * 64 + (guint) __builtin_ctzll (set), entry_offset);
        entry_offset += SECTION_BYTES;
      }
}

static gboolean
read_events (LsPerfSession *session, Section section, guint64 entry_bytes)
{
  LsPerfCursor table;
  g_autofree guint8 *table_bytes = load_section (session, section, &table);
  /* Shared by all entries, which could otherwise each name the same huge list. */
  guint64 id_bytes_left = MAX_SECTION_BYTES;

  while (table.left > 0)
    {
      LsPerfCursor attributes = ls_perf_take_part (&table, entry_bytes - SECTION_BYTES), ids;
      Section id_section = take_section (&table);
      g_autofree guint8 *id_bytes = NULL;

      if (table.has_overrun || id_section.size > id_bytes_left)
        return FALSE;
      id_bytes_left -= id_section.size;
      id_bytes = load_section (session, id_section, &ids);
      if (!ls_perf_events_add (session->events, attributes, ids))
        return FALSE;
    }
  return ls_perf_events_get (session->events, 0) != NULL;
}

static gboolean
read_file_header (LsPerfSession *session, LsPerfCursor *header)
{
  guint64 entry_bytes = ls_perf_take_u64 (header);
  Section events = take_section (header);
  Section data = take_section (header);

  take_section (header); /* names of tracepoints, in a form that perf has given up */
  if (header->has_overrun || data.offset > session->file_size
      || !read_events (session, events, entry_bytes))
    return FALSE;
  /* A perf that was killed has left the size at 0. */
  session->is_cut = data.size == 0 || !is_in_file (session, data);
  session->data_start = data.offset;
  session->data_end = session->is_cut ? session->file_size : data.offset + data.size;
  if (!session->is_cut)
    read_features (session, header);
  return TRUE;
}

gboolean
ls_perf_read_header (LsPerfSession *session, GError **error)
{
  LsPerfCursor header;
  g_autofree guint8 *bytes =
      load_section (session, (Section){ 0, MIN (session->file_size, FILE_HEADER_BYTES) }, &header);
  const guint8 *magic = ls_perf_take (&header, LS_PERF_MAGIC_BYTES, 1);

  if (magic != NULL && memcmp (magic, LS_PERF_MAGIC, LS_PERF_MAGIC_BYTES) != 0)
    {
      g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                           _ ("This perf.data file is from a big-endian machine or a very old "
                              "perf. Convert it with “perf script > perf.txt” and open that."));
      return FALSE;
    }
  if (ls_perf_take_u64 (&header) == PIPE_HEADER_BYTES)
    {
      session->data_start = PIPE_HEADER_BYTES;
      session->data_end = session->file_size;
      return TRUE;
    }
  if (read_file_header (session, &header))
    return TRUE;
  g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                       _ ("The header of this perf.data file is damaged or cut short. Copy the "
                          "file again, or record anew."));
  return FALSE;
}

static gboolean
read_event_record (LsPerfSession *session, LsPerfCursor body)
{
  LsPerfCursor start = body, attributes;

  ls_perf_take_u32 (&start); /* the type, which the size follows */
  attributes = ls_perf_take_part (&body, ls_perf_take_u32 (&start));
  return ls_perf_events_add (session->events, attributes, body);
}

static gboolean
read_event_update (LsPerfSession *session, LsPerfCursor body)
{
  guint64 kind = ls_perf_take_u64 (&body);
  LsPerfEvent *event = ls_perf_events_find (session->events, ls_perf_take_u64 (&body));

  if (kind == EVENT_UPDATE_NAME)
    ls_perf_event_set_name (event, ls_perf_take_text (&body, body.left));
  return !body.has_overrun;
}

static gboolean
read_feature_record (LsPerfSession *session, LsPerfCursor body)
{
  guint64 feature = ls_perf_take_u64 (&body);

  return body.left == 0 || read_feature (session, feature, body);
}

void
ls_perf_read_tool_record (LsPerfSession *session, const LsPerfRecord *record)
{
  gboolean is_sound = TRUE;

  if (record->type == LS_PERF_RECORD_ATTR)
    is_sound = read_event_record (session, record->body);
  else if (record->type == LS_PERF_RECORD_BUILD_ID)
    is_sound = read_build_id (session, record);
  else if (record->type == LS_PERF_RECORD_EVENT_UPDATE)
    is_sound = read_event_update (session, record->body);
  else if (record->type == LS_PERF_RECORD_FEATURE)
    is_sound = read_feature_record (session, record->body);
  else if (record->type == LS_PERF_RECORD_AUXTRACE)
    ls_perf_complain (session, LS_PROBLEM_UNREAD_PART, record->offset, "hardware trace");
  else if (record->type == LS_PERF_RECORD_STAT)
    ls_perf_complain (session, LS_PROBLEM_UNREAD_PART, record->offset, "perf stat counts");
  else if (record->type > LS_PERF_RECORD_LAST_KNOWN)
    ls_perf_complain (session, LS_PROBLEM_UNKNOWN_EVENT, record->offset, NULL);
  if (!is_sound)
    ls_perf_complain (session, LS_PROBLEM_DAMAGED_TEXT, record->offset, NULL);
}
