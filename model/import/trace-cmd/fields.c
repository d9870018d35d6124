#include "model/import/trace-cmd/fields.h"

#include "model/base/id-index.h"
#include "model/import/trace-cmd/layout.h"
#include "model/import/trace-cmd/printk.h"

#include <string.h>

#define MAX_FIELDS 256
#define MAX_TEXT_BYTES (64 << 10)
#define MAX_ELEMENTS 256

struct _LsDatFields
{
  const LsDatContainer *container;
  LsDatAddresses *addresses;
  LsIdIndex layouts;
  LsKernelField fields[MAX_FIELDS];
  GString *texts[MAX_FIELDS]; /* each made when first needed */
};

LsDatFields *
ls_dat_fields_new (LsDatContainer *container)
{
  LsDatFields *self = g_new0 (LsDatFields, 1);

  self->container = container;
  self->layouts = ls_id_index_make (g_free);
  self->addresses = ls_dat_addresses_new (container->symbols, container->strings);
  return self;
}

void
ls_dat_fields_free (LsDatFields *self)
{
  for (guint i = 0; i < MAX_FIELDS; i++)
    if (self->texts[i] != NULL)
      g_string_free (self->texts[i], TRUE);
  ls_id_index_clear (&self->layouts);
  ls_dat_addresses_free (self->addresses);
  g_free (self);
}

/* NULL if the format is missing or damaged. */
static LsDatLayout *
find_layout (LsDatFields *self, guint16 id)
{
  LsDatLayout *layout = ls_id_index_find (&self->layouts, 0, id);
  const struct tep_event *format =
      layout ? NULL : ls_dat_formats_find (self->container->formats, id);

  if (format != NULL)
    {
      layout = ls_dat_layout_new (format, self->container->long_size);
      layout->key.id = id;
      ls_id_index_add (&self->layouts, layout);
    }
  return layout;
}

/* A cursor over the field's bytes, which has failed if they are not in @record. */
static inline LsDatCursor
locate (const LsDatCursor *record, const LsDatColumn *column)
{
  LsDatCursor cursor = ls_dat_cursor_at (record, column->offset);
  guint64 size = column->place == LS_DAT_REST ? ls_dat_cursor_get_left (&cursor) : column->size;

  if (column->place == LS_DAT_DYNAMIC || column->place == LS_DAT_RELATIVE)
    {
      guint64 place = ls_dat_cursor_read_number (&cursor, size == 2 ? 2 : 4);
      guint64 base = column->place == LS_DAT_RELATIVE ? cursor.position : 0;

      if (cursor.has_failed)
        return cursor;
      cursor = ls_dat_cursor_at (record, base + (place & G_MAXUINT16));
      /* The oldest kernels store no length. */
      size = size == 2 ? ls_dat_cursor_get_left (&cursor) : place >> 16;
    }
  if (cursor.has_failed || size > ls_dat_cursor_get_left (&cursor))
    return (LsDatCursor){ .fd = -1, .has_failed = TRUE };
  return ls_dat_cursor_over (record, record->memory + cursor.position, size);
}

/* FALSE if the field is not in @record. */
static inline gboolean
read_scalar (const LsDatCursor *record, const LsDatColumn *column, gint64 *number)
{
  guint64 bits;

  if (column->name == NULL || (guint64) column->offset + column->size > record->end)
    return FALSE;
  bits = ls_dat_load_number (record->memory + column->offset, column->size, record->is_big_endian);
  *number = column->is_signed ? ls_dat_extend_sign (bits, column->size) : (gint64) bits;
  return TRUE;
}

/* Empty space for the text of field @index. */
static GString *
take_text (LsDatFields *self, guint index)
{
  self->texts[index] =
      self->texts[index] ? g_string_truncate (self->texts[index], 0) : g_string_new (NULL);
  return self->texts[index];
}

static void
append_elements (LsDatFields *self, const LsDatColumn *column, LsDatCursor *bytes, GString *text)
{
  guint size = column->element_size;

  for (guint i = 0; i < MAX_ELEMENTS && ls_dat_cursor_get_left (bytes) >= size; i++)
    {
      guint64 bits = ls_dat_cursor_read_number (bytes, size);
      gint64 number = column->is_signed ? ls_dat_extend_sign (bits, size) : (gint64) bits;

      if (column->is_code && (number == 0 || ls_dat_extend_sign (number, size) == -1))
        return;
      if (i > 0)
        g_string_append_c (text, ' ');
      if (column->is_code)
        ls_dat_addresses_append_function (self->addresses, number, text);
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, number);
    }
  if (ls_dat_cursor_get_left (bytes) >= size)
    g_string_append (text, " …");
}

/* These two fill in field @index, and return FALSE if it is not in @record. */
static inline gboolean
decode_scalar (LsDatFields *self, const LsDatColumn *column, const LsDatCursor *record, guint index)
{
  LsKernelField *value = &self->fields[index];

  if (!read_scalar (record, column, &value->number))
    return FALSE;
  if (column->is_code)
    {
      ls_dat_addresses_append_function (self->addresses, value->number, take_text (self, index));
      value->text = self->texts[index]->str;
    }
  else if (column->is_pointer)
    value->text = ls_dat_addresses_find_string (self->addresses, value->number);
  return TRUE;
}

static gboolean
decode_array (LsDatFields *self, const LsDatLayout *layout, const LsDatColumn *column,
              const LsDatCursor *record, guint index)
{
  LsKernelField *value = &self->fields[index];
  gboolean is_message = layout->is_printk && index > 0 && value[-1].text != NULL
                        && g_str_equal (value[-1].name, "fmt");
  LsDatCursor bytes = locate (record, column);
  const char *characters = (const char *) bytes.memory;
  gsize room = MIN (bytes.end, MAX_TEXT_BYTES);
  gsize length;
  GString *text;

  if (bytes.has_failed)
    return FALSE;
  length = column->is_text && !is_message ? strnlen (characters, room) : room;
  value->text = characters;
  /* Most texts can stay where they are. */
  if (length < room && (length == 0 || characters[length - 1] != '\n'))
    return TRUE;
  text = take_text (self, index);
  if (is_message)
    ls_dat_append_printk (text, value[-1].text, &bytes, self->container->long_size,
                          self->addresses);
  else if (column->is_text)
    g_string_append_len (text, characters, (gssize) length);
  else
    append_elements (self, column, &bytes, text);
  if (text->len > 0 && text->str[text->len - 1] == '\n')
    g_string_truncate (text, text->len - 1);
  value->text = text->str;
  return TRUE;
}

gboolean
ls_dat_fields_decode (LsDatFields *self, const LsDatCursor *record, LsKernelEvent *event)
{
  LsDatLayout *layout =
      record->end < sizeof (guint16)
          ? NULL
          : find_layout (
              self, ls_dat_load_number (record->memory, sizeof (guint16), record->is_big_endian));
  guint n;

  if (layout == NULL)
    return FALSE;
  /* They tell a wakeup by an interrupt from one by the thread that it interrupted. */
  self->fields[0] = ls_kernel_number_field ("common_flags", 0);
  n = read_scalar (record, &layout->flags, &self->fields[0].number) ? 1 : 0;
  for (guint i = 0; i < layout->n_columns && n < MAX_FIELDS; i++)
    {
      const LsDatColumn *column = &layout->columns[i];

      self->fields[n] = (LsKernelField){ .name = column->name, .code = column->code };
      if (column->is_scalar ? decode_scalar (self, column, record, n)
                            : decode_array (self, layout, column, record, n))
        n++;
    }
  if (!read_scalar (record, &layout->tid, &event->tid) || event->tid < 0)
    event->tid = LS_UNKNOWN_ID;
  event->name = layout->name;
  event->memo = &layout->memo;
  event->fields = self->fields;
  event->n_fields = n;
  return TRUE;
}
