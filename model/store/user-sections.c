#include "model/store/user-sections.h"

#include <string.h>

#define MAX_VIEW_ENTRIES 256
#define MAX_VIEW_VALUES (1 << 20)
#define MAX_VIEW_DEPTH 8
#define MAX_VIEW_TEXT_BYTES 65536
#define MAX_NAME_BYTES 64

void
ls_write_notes (const GPtrArray *notes, GByteArray *out)
{
  g_autoptr (GByteArray) record = g_byte_array_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      const LsNote *note = ls_notes_get (notes, i);

      g_byte_array_set_size (record, 0);
      ls_write_varint (record, note->kind);
      ls_write_varint (record, note->number);
      ls_write_varint (record, (guint64) note->span.start_ns);
      ls_write_varint (record, (guint64) ls_range_length (note->span));
      ls_write_varint (record, note->row);
      ls_write_string (record, note->text);
      ls_write_record (out, record->data, record->len);
    }
}

static gboolean
read_note (LsCapture *capture, LsReader *record)
{
  LsNote note = { .kind = (LsNoteKind) ls_read_index (record, LS_N_NOTE_KINDS) };
  g_autofree char *text = NULL;
  gint64 length_ns;

  note.number = (guint) ls_read_bounded (record, LS_NOTES_MAX);
  note.span.start_ns = (gint64) ls_read_bounded (record, (guint64) capture->duration_ns);
  length_ns = (gint64) ls_read_bounded (
      record,
      note.kind == LS_NOTE_MARKER ? 0 : (guint64) (capture->duration_ns - note.span.start_ns));
  note.span.end_ns = note.span.start_ns + length_ns;
  note.row = ls_read_index (record, note.kind == LS_NOTE_CALLOUT ? capture->rows->len : 1);
  note.text = text = ls_read_string (record);
  return !record->failed && (note.kind != LS_NOTE_RANGE || length_ns > 0)
         && (text == NULL || g_utf8_strlen (text, -1) <= LS_NOTE_MAX_CHARACTERS)
         && ls_notes_add (capture->notes, &note) != NULL;
}

gboolean
ls_read_notes (LsCapture *capture, LsReader *section)
{
  gboolean is_whole = TRUE;

  while (ls_reader_has_more (section))
    {
      LsReader record = ls_read_record (section);

      is_whole &= !section->failed && read_note (capture, &record);
    }
  return is_whole;
}

/* A view has an encoding of its own, as GVariant's follows the machine's byte order and lets a few
 * bytes stand for a vast number of values. */

static gboolean
is_known_type (const char *type)
{
  return type != NULL && strlen (type) <= MAX_NAME_BYTES
         && type[strspn (type, "byiuxtdsva(){}")] == '\0' && strstr (type, "()") == NULL
         && g_variant_type_string_is_valid (type);
}

static void
write_value (GVariant *value, GByteArray *out)
{
  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      ls_write_varint (out, g_variant_get_boolean (value) != FALSE);
      return;
    case G_VARIANT_CLASS_BYTE:
      ls_write_varint (out, g_variant_get_byte (value));
      return;
    case G_VARIANT_CLASS_UINT32:
      ls_write_varint (out, g_variant_get_uint32 (value));
      return;
    case G_VARIANT_CLASS_UINT64:
      ls_write_varint (out, g_variant_get_uint64 (value));
      return;
    case G_VARIANT_CLASS_INT32:
      ls_write_varint (out, ls_zigzag (g_variant_get_int32 (value)));
      return;
    case G_VARIANT_CLASS_INT64:
      ls_write_varint (out, ls_zigzag (g_variant_get_int64 (value)));
      return;
    case G_VARIANT_CLASS_DOUBLE:
      ls_write_varint (out, ls_bits_of_double (g_variant_get_double (value)));
      return;
    case G_VARIANT_CLASS_STRING:
      ls_write_string (out, g_variant_get_string (value, NULL));
      return;
    case G_VARIANT_CLASS_ARRAY:
      ls_write_varint (out, g_variant_n_children (value));
      break;
    default:
      break;
    }
  for (gsize i = 0; g_variant_is_container (value) && i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);

      if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
        ls_write_string (out, g_variant_get_type_string (child));
      write_value (child, out);
    }
}

typedef struct
{
  LsReader *record;
  guint *n_values; /* so far in the section */
  guint depth;
} Cursor;

static GVariant *read_value (Cursor cursor, const GVariantType *type);

/* Like all that follow, it gives a floating value, or NULL with the record failed. */
static GVariant *
read_typed_value (Cursor cursor)
{
  g_autofree char *type = ls_read_string (cursor.record);

  cursor.record->failed |= !is_known_type (type);
  return cursor.record->failed ? NULL : read_value (cursor, G_VARIANT_TYPE (type));
}

static GVariant *
read_container (Cursor cursor, const GVariantType *type)
{
  gboolean is_variant = g_variant_type_is_variant (type);
  gboolean is_array = g_variant_type_is_array (type);
  guint64 count = is_variant ? 1
                  : is_array ? ls_read_bounded (cursor.record, MAX_VIEW_VALUES)
                             : g_variant_type_n_items (type);
  const GVariantType *member = is_variant ? NULL
                               : is_array ? g_variant_type_element (type)
                                          : g_variant_type_first (type);
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (type);

  cursor.depth++;
  for (; count > 0; count--)
    {
      GVariant *child = is_variant ? read_typed_value (cursor) : read_value (cursor, member);

      if (child == NULL)
        return NULL;
      g_variant_builder_add_value (&builder, child);
      if (!is_variant && !is_array)
        member = g_variant_type_next (member);
    }
  return g_variant_builder_end (&builder);
}

static GVariant *
read_text (LsReader *record)
{
  g_autofree char *text = ls_read_string (record);

  record->failed |= text != NULL && strlen (text) > MAX_VIEW_TEXT_BYTES;
  return g_variant_new_string (text ? text : "");
}

static GVariant *
read_value (Cursor cursor, const GVariantType *type)
{
  LsReader *record = cursor.record;

  record->failed |= ++*cursor.n_values > MAX_VIEW_VALUES || cursor.depth > MAX_VIEW_DEPTH;
  if (record->failed)
    return NULL;
  switch (g_variant_type_peek_string (type)[0])
    {
    case 'b':
      return g_variant_new_boolean ((gboolean) ls_read_bounded (record, 1));
    case 'y':
      return g_variant_new_byte ((guint8) ls_read_bounded (record, G_MAXUINT8));
    case 'u':
      return g_variant_new_uint32 ((guint32) ls_read_bounded (record, G_MAXUINT32));
    case 't':
      return g_variant_new_uint64 (ls_read_varint (record));
    case 'i':
      return g_variant_new_int32 ((gint32) ls_unzigzag (ls_read_bounded (record, G_MAXUINT32)));
    case 'x':
      return g_variant_new_int64 (ls_unzigzag (ls_read_varint (record)));
    case 'd':
      return g_variant_new_double (ls_double_of_bits (ls_read_varint (record)));
    case 's':
      return read_text (record);
    default:
      return read_container (cursor, type);
    }
}

static gboolean
read_entry (LsReader *record, guint *n_values, GVariantDict *view)
{
  g_autofree char *key = ls_read_string (record);
  GVariant *floating = read_typed_value ((Cursor){ record, n_values });
  g_autoptr (GVariant) value = floating ? g_variant_ref_sink (floating) : NULL;

  if (record->failed || key == NULL || strlen (key) > MAX_NAME_BYTES)
    return FALSE;
  g_variant_dict_insert_value (view, key, value);
  return TRUE;
}

gboolean
ls_read_view (LsCapture *capture, LsReader *section)
{
  g_autoptr (GVariantDict) view = g_variant_dict_new (NULL);
  gboolean is_whole = TRUE;
  gboolean has_entries = FALSE;
  guint n_values = 0;

  for (guint i = 0; i < MAX_VIEW_ENTRIES && ls_reader_has_more (section); i++)
    {
      LsReader record = ls_read_record (section);
      gboolean is_sound = !section->failed && read_entry (&record, &n_values, view);

      is_whole &= is_sound;
      has_entries |= is_sound;
    }
  if (has_entries)
    capture->view = g_variant_ref_sink (g_variant_dict_end (view));
  return is_whole && !ls_reader_has_more (section);
}

void
ls_write_view (GVariant *view, GByteArray *out)
{
  g_autoptr (GVariantDict) accepted = g_variant_dict_new (NULL);
  g_autoptr (GByteArray) record = g_byte_array_new ();
  guint n_values = 0;

  for (gsize i = 0; view != NULL && i < MIN (g_variant_n_children (view), MAX_VIEW_ENTRIES); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (view, i);
      guint n_values_with = n_values;
      LsReader trial;

      g_byte_array_set_size (record, 0);
      write_value (entry, record);
      trial = ls_reader_over (record->data, record->len);
      if (out->len + LS_VARINT_MAX_BYTES + record->len <= LS_USER_SECTION_MAX_BYTES
          && read_entry (&trial, &n_values_with, accepted))
        {
          ls_write_record (out, record->data, record->len);
          n_values = n_values_with;
        }
    }
}
