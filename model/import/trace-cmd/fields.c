#include "model/import/trace-cmd/fields.h"

#include "model/import/trace-cmd/printk.h"

#include <string.h>

#define MAX_FIELDS 256
#define MAX_TEXT_BYTES (64 << 10)
#define MAX_ELEMENTS 256

struct _LsDatFields
{
  const LsDatContainer *container;
  LsDatAddresses *addresses;
  LsKernelField fields[MAX_FIELDS];
  GString *texts[MAX_FIELDS]; /* each made when first needed */
};

LsDatFields *
ls_dat_fields_new (LsDatContainer *container)
{
  LsDatFields *self = g_new0 (LsDatFields, 1);

  self->container = container;
  self->addresses = ls_dat_addresses_new (container->symbols, container->strings);
  return self;
}

void
ls_dat_fields_free (LsDatFields *self)
{
  for (guint i = 0; i < MAX_FIELDS; i++)
    if (self->texts[i] != NULL)
      g_string_free (self->texts[i], TRUE);
  ls_dat_addresses_free (self->addresses);
  g_free (self);
}

/* A cursor over the field's bytes, which has failed if they are not in @record. */
static LsDatCursor
locate (const LsDatCursor *record, const struct tep_format_field *field)
{
  LsDatCursor cursor = ls_dat_cursor_at (record, (guint) field->offset);
  guint64 size = (guint) field->size;

  if (field->flags & TEP_FIELD_IS_DYNAMIC)
    {
      guint64 place = ls_dat_cursor_read_number (&cursor, size == 2 ? 2 : 4);
      guint64 base = g_str_has_prefix (field->type, "__rel_loc") ? cursor.position : 0;

      if (cursor.has_failed)
        return cursor;
      cursor = ls_dat_cursor_at (record, base + (place & G_MAXUINT16));
      /* The oldest kernels store no length. */
      size = size == 2 ? ls_dat_cursor_get_left (&cursor) : place >> 16;
    }
  /* A stack has any depth, whatever is declared. */
  else if (size == 0 || (field->flags & TEP_FIELD_IS_ARRAY && g_str_equal (field->name, "caller")))
    size = ls_dat_cursor_get_left (&cursor);
  if (cursor.has_failed || size > ls_dat_cursor_get_left (&cursor))
    return (LsDatCursor){ .fd = -1, .has_failed = TRUE };
  return ls_dat_cursor_over (record, record->memory + cursor.position, size);
}

static gboolean
is_number_size (guint64 size)
{
  return size == 1 || size == 2 || size == 4 || size == 8;
}

static gboolean
is_scalar (const struct tep_format_field *field)
{
  return !(field->flags & (TEP_FIELD_IS_ARRAY | TEP_FIELD_IS_DYNAMIC))
         && is_number_size ((guint) field->size);
}

static gboolean
holds_code_address (const LsDatFields *self, const struct tep_format_field *field)
{
  static const char *const names[] = { "ip",     "parent_ip", "func", "function",
                                       "caller", "call_site", NULL };

  return (field->flags & (TEP_FIELD_IS_LONG | TEP_FIELD_IS_POINTER))
         && (!is_scalar (field) || (guint) field->size == self->container->long_size)
         && g_strv_contains (names, field->name);
}

static gint64
read_integer (LsDatCursor *bytes, const struct tep_format_field *field, guint size)
{
  guint64 number = ls_dat_cursor_read_number (bytes, size);

  return field->flags & TEP_FIELD_IS_SIGNED && !(field->flags & TEP_FIELD_IS_POINTER)
             ? ls_dat_extend_sign (number, size)
             : (gint64) number;
}

static void
append_elements (LsDatFields *self, const struct tep_format_field *field, LsDatCursor *bytes,
                 GString *text)
{
  gboolean is_code = holds_code_address (self, field);
  guint size = is_number_size (field->elementsize) ? field->elementsize : 1;

  if (is_code || (field->flags & TEP_FIELD_IS_LONG && strstr (field->type, "long long") == NULL))
    size = self->container->long_size;
  for (guint i = 0; i < MAX_ELEMENTS && ls_dat_cursor_get_left (bytes) >= size; i++)
    {
      gint64 number = read_integer (bytes, field, size);

      if (is_code && (number == 0 || ls_dat_extend_sign (number, size) == -1))
        return;
      if (i > 0)
        g_string_append_c (text, ' ');
      if (is_code)
        ls_dat_addresses_append_function (self->addresses, number, text);
      else
        g_string_append_printf (text, "%" G_GINT64_FORMAT, number);
    }
  if (ls_dat_cursor_get_left (bytes) >= size)
    g_string_append (text, " …");
}

static void
decode_scalar (LsDatFields *self, const struct tep_format_field *field, LsDatCursor *bytes,
               LsKernelField *value, GString *text)
{
  value->number = read_integer (bytes, field, field->size);
  if (holds_code_address (self, field))
    {
      ls_dat_addresses_append_function (self->addresses, value->number, text);
      value->text = text->str;
    }
  else if (field->flags & TEP_FIELD_IS_POINTER)
    value->text = ls_dat_addresses_find_string (self->addresses, value->number);
}

/* @previous is the field before it, or NULL. */
static void
decode_array (LsDatFields *self, const struct tep_format_field *field, LsDatCursor *bytes,
              const LsKernelField *previous, GString *text)
{
  const char *characters = (const char *) bytes->memory;

  if (previous != NULL && previous->text != NULL && g_str_equal (previous->name, "fmt")
      && g_str_equal (field->event->name, "bprint"))
    ls_dat_append_printk (text, previous->text, bytes, self->container->long_size, self->addresses);
  else if (strstr (field->type, "char") != NULL && strstr (field->type, "unsigned") == NULL
           && !(field->flags & TEP_FIELD_IS_POINTER))
    g_string_append_len (text, characters,
                         (gssize) strnlen (characters, MIN (bytes->end, MAX_TEXT_BYTES)));
  else
    append_elements (self, field, bytes, text);
  if (text->len > 0 && text->str[text->len - 1] == '\n')
    g_string_truncate (text, text->len - 1);
}

/* Of the fields that all events share. */
static gboolean
read_common (const struct tep_event *format, const LsDatCursor *record, const char *name,
             gint64 *number)
{
  for (const struct tep_format_field *field = format->format.common_fields; field;
       field = field->next)
    if (g_str_equal (field->name, name) && is_scalar (field))
      {
        LsDatCursor bytes = locate (record, field);

        *number = read_integer (&bytes, field, field->size);
        return !bytes.has_failed;
      }
  return FALSE;
}

gboolean
ls_dat_fields_decode (LsDatFields *self, const LsDatCursor *record, LsKernelEvent *event)
{
  LsDatCursor start = *record;
  guint16 id = ls_dat_cursor_read_number (&start, sizeof id);
  const struct tep_event *format = ls_dat_formats_find (self->container->formats, id);
  guint n;

  if (format == NULL || start.has_failed)
    return FALSE;
  /* They tell a wakeup by an interrupt from one by the thread that it interrupted. */
  self->fields[0] = (LsKernelField){ .name = "common_flags" };
  n = read_common (format, record, self->fields[0].name, &self->fields[0].number) ? 1 : 0;
  for (const struct tep_format_field *field = format->format.fields; field && n < MAX_FIELDS;
       field = field->next)
    {
      LsDatCursor bytes = locate (record, field);
      LsKernelField *value = &self->fields[n];

      if (bytes.has_failed)
        continue;
      self->texts[n] = self->texts[n] ? g_string_truncate (self->texts[n], 0) : g_string_new (NULL);
      *value = (LsKernelField){ .name = field->name };
      if (is_scalar (field))
        decode_scalar (self, field, &bytes, value, self->texts[n]);
      else
        {
          decode_array (self, field, &bytes, n > 0 ? value - 1 : NULL, self->texts[n]);
          value->text = self->texts[n]->str;
        }
      n++;
    }
  event->name = format->name;
  if (!read_common (format, record, "common_pid", &event->tid) || event->tid < 0)
    event->tid = LS_UNKNOWN_ID;
  event->fields = self->fields;
  event->n_fields = n;
  return TRUE;
}
