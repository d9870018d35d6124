#include "model/export/chrome/directory-json.h"

#include "model/export/json-writer.h"
#include "model/store/native-file.h"
#include "model/store/section-limits.h"
#include "model/store/user-sections.h"

#define MAX_EXACT_NUMBER ((guint64) 1 << 53)
#define MAX_DIGITS 20
#define ROWS_TAG "ROWS"

/* Which fields are text; all others, and those past the end, are numbers. */
static const struct
{
  const char *tag;
  const char *fields;
} layouts[] = {
  { "HEAD", "t" },     { "CLKS", "" },
  { "STRS", "t" },     { "LABL", "" },
  { "LINE", "" },      { "STCK", "" },
  { "PROG", "" },      { "GRPS", "nttt" },
  { "LANE", "nnttt" }, { "WHOL", "" },
  { "GPUS", "t" },     { "PROP", "tt" },
  { "PROB", "nnnnt" }, { LS_NOTES_TAG, "nnnnnt" },
};

/* NULL for a section that is left out. */
static const char *
find_fields (const char *tag)
{
  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    if (g_str_equal (layouts[i].tag, tag))
      return layouts[i].fields;
  return NULL;
}

void
ls_json_append_unsigned (GString *out, guint64 number)
{
  char digits[MAX_DIGITS];
  gsize first = sizeof digits;
  gboolean is_quoted = number > MAX_EXACT_NUMBER;

  do
    digits[--first] = (char) ('0' + number % 10);
  while ((number /= 10) > 0);
  if (is_quoted)
    g_string_append_c (out, '"');
  g_string_append_len (out, digits + first, (gssize) (sizeof digits - first));
  if (is_quoted)
    g_string_append_c (out, '"');
}

gboolean
ls_json_parse_unsigned (const LsJsonValue *value, guint64 *number)
{
  *number = 0;
  for (guint32 i = 0; i < value->length; i++)
    if (!g_ascii_isdigit (value->text[i]) || __builtin_mul_overflow (*number, 10, number)
        || __builtin_add_overflow (*number, value->text[i] - '0', number))
      return FALSE;
  return value->length > 0;
}

static void
append_record (GString *out, LsReader record, const char *fields)
{
  g_string_append (out, out->str[out->len - 1] == '[' ? "[" : ",[");
  for (gboolean is_first = TRUE; ls_reader_has_more (&record);
       is_first = FALSE, fields += *fields != '\0')
    {
      g_autofree char *text = *fields == 't' ? ls_read_string (&record) : NULL;

      if (!is_first)
        g_string_append_c (out, ',');
      if (*fields == 't')
        ls_json_append_string (out, text ? text : "");
      else
        ls_json_append_unsigned (out, ls_read_varint (&record));
    }
  g_string_append_c (out, ']');
}

static void
append_section (const LsCapture *capture, const LsSection *section, GString *out)
{
  g_autoptr (GByteArray) record = g_byte_array_sized_new (1);
  guint count = section->count_records (capture);

  g_string_append_printf (out, ",\"%s\":[", section->tag);
  for (guint i = 0; i < count; i++)
    {
      section->write_record (capture, i, g_byte_array_set_size (record, 0));
      append_record (out, ls_reader_over (record->data, record->len), find_fields (section->tag));
    }
  g_string_append_c (out, ']');
}

void
ls_directory_append_json (const LsCapture *capture, GString *out)
{
  g_autoptr (GByteArray) notes = g_byte_array_sized_new (1);

  g_string_append_printf (out, "{\"version\":%d,\"" ROWS_TAG "\":[", LS_NATIVE_VERSION);
  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      g_string_append_printf (out, "%s[%u,%u,%u]", id > 0 ? "," : "", row->role, row->depth,
                              row->n_events);
    }
  g_string_append_c (out, ']');
  for (guint i = 0; i < ls_n_sections; i++)
    if (find_fields (ls_sections[i]->tag) != NULL)
      append_section (capture, ls_sections[i], out);
  ls_write_notes (capture->notes, notes);
  g_string_append (out, ",\"" LS_NOTES_TAG "\":[");
  for (LsReader reader = ls_reader_over (notes->data, notes->len); ls_reader_has_more (&reader);)
    append_record (out, ls_read_record (&reader), find_fields (LS_NOTES_TAG));
  g_string_append (out, "]}");
}

static LsReader
encode_record (const LsJsonValue *json, const char *fields, GByteArray *bytes)
{
  gboolean is_sound = json->type == LS_JSON_ARRAY;
  LsReader record;

  g_byte_array_set_size (bytes, 0);
  for (LsJsonIter field = ls_json_iterate (json); ls_json_iter_next (&field);
       fields += *fields != '\0')
    {
      g_autofree char *text = *fields == 't' ? ls_json_dup_text (&field.value) : NULL;
      guint64 number;

      if (text != NULL)
        ls_write_string (bytes, text);
      else if (ls_json_parse_unsigned (&field.value, &number))
        ls_write_varint (bytes, number);
      else
        is_sound = FALSE;
    }
  record = ls_reader_over (bytes->data, bytes->len);
  record.failed = !is_sound;
  return record;
}

static gboolean
read_section (LsCapture *capture, const LsSection *section, const LsJsonValue *directory)
{
  g_autoptr (GByteArray) bytes = g_byte_array_sized_new (1);
  LsJsonValue records = ls_json_lookup (directory, section->tag);
  guint64 room = ls_limit_get (ls_section_get_limit (section));

  for (LsJsonIter iter = ls_json_iterate (&records); ls_json_iter_next (&iter);)
    {
      LsReader record = encode_record (&iter.value, find_fields (section->tag), bytes);

      section->read_record (capture, &record);
      if (record.failed || room-- == 0)
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_rows (const LsJsonValue *directory, LsRowFunc add_row, gpointer data)
{
  g_autoptr (GByteArray) bytes = g_byte_array_sized_new (1);
  LsJsonValue records = ls_json_lookup (directory, ROWS_TAG);
  guint64 room = ls_limit_get (LS_LIMIT_ROWS);

  for (LsJsonIter iter = ls_json_iterate (&records); ls_json_iter_next (&iter);)
    {
      LsReader record = encode_record (&iter.value, "", bytes);
      LsRowRole role = (LsRowRole) ls_read_index (&record, LS_N_ROW_ROLES);
      guint32 depth = (guint32) ls_read_bounded (&record, G_MAXINT32);
      guint32 n_events = (guint32) ls_read_bounded (&record, G_MAXUINT32);

      if (record.failed || n_events == 0 || room-- == 0)
        return FALSE;
      add_row (data, role, depth, n_events);
    }
  return TRUE;
}

static void
read_notes (LsCapture *capture, const LsJsonValue *directory)
{
  g_autoptr (GByteArray) bytes = g_byte_array_sized_new (1);
  g_autoptr (GByteArray) section = g_byte_array_sized_new (1);
  LsJsonValue records = ls_json_lookup (directory, LS_NOTES_TAG);
  LsReader reader;

  for (LsJsonIter iter = ls_json_iterate (&records); ls_json_iter_next (&iter);)
    {
      encode_record (&iter.value, find_fields (LS_NOTES_TAG), bytes);
      ls_write_record (section, bytes->data, bytes->len);
    }
  reader = ls_reader_over (section->data, section->len);
  if (!ls_read_notes (capture, &reader))
    ls_problems_add (capture->problems, &(LsProblem){ LS_PROBLEM_LOST_NOTES, 1, LS_NO_OFFSET });
}

gboolean
ls_directory_read_json (LsCapture *capture, const LsJsonValue *directory, LsRowFunc add_row,
                        gpointer data)
{
  LsJsonValue member = ls_json_lookup (directory, "version");
  guint64 version;

  if (!ls_json_parse_unsigned (&member, &version) || version > LS_NATIVE_VERSION
      || !read_rows (directory, add_row, data))
    return FALSE;
  for (guint i = 0; i < ls_n_sections; i++)
    if (find_fields (ls_sections[i]->tag) != NULL
        && !read_section (capture, ls_sections[i], directory))
      return FALSE;
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->lane == NULL)
      return FALSE;
  read_notes (capture, directory);
  return capture->format != NULL;
}
