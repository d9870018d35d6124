#include "model/import/trace-cmd/layout.h"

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
holds_code_address (const struct tep_format_field *field, guint long_size)
{
  static const char *const names[] = { "ip",     "parent_ip", "func", "function",
                                       "caller", "call_site", NULL };

  return (field->flags & (TEP_FIELD_IS_LONG | TEP_FIELD_IS_POINTER))
         && (!is_scalar (field) || (guint) field->size == long_size)
         && g_strv_contains (names, field->name);
}

static LsDatPlace
find_place (const struct tep_format_field *field)
{
  if (field->flags & TEP_FIELD_IS_DYNAMIC)
    return g_str_has_prefix (field->type, "__rel_loc") ? LS_DAT_RELATIVE : LS_DAT_DYNAMIC;
  /* A stack has any depth, whatever is declared. */
  return field->size == 0
                 || (field->flags & TEP_FIELD_IS_ARRAY && g_str_equal (field->name, "caller"))
             ? LS_DAT_REST
             : LS_DAT_FIXED;
}

static LsDatColumn
make_column (const struct tep_format_field *field, guint long_size)
{
  gboolean is_pointer = (field->flags & TEP_FIELD_IS_POINTER) != 0;
  LsDatColumn column = {
    .name = field->name,
    .code = ls_field_code_of (field->name),
    .offset = (guint) field->offset,
    .size = (guint) field->size,
    .element_size = is_number_size (field->elementsize) ? field->elementsize : 1,
    .place = find_place (field),
    .is_scalar = is_scalar (field),
    .is_signed = field->flags & TEP_FIELD_IS_SIGNED && !is_pointer,
    .is_pointer = is_pointer,
    .is_code = holds_code_address (field, long_size),
    .is_text = strstr (field->type, "char") != NULL && strstr (field->type, "unsigned") == NULL
               && !is_pointer,
  };

  if (column.is_code
      || (field->flags & TEP_FIELD_IS_LONG && strstr (field->type, "long long") == NULL))
    column.element_size = long_size;
  return column;
}

/* Of the fields that all events share. */
static LsDatColumn
find_common (const struct tep_event *format, const char *name)
{
  for (const struct tep_format_field *field = format->format.common_fields; field;
       field = field->next)
    if (g_str_equal (field->name, name) && is_scalar (field))
      return make_column (field, 0);
  return (LsDatColumn){ 0 };
}

LsDatLayout *
ls_dat_layout_new (const struct tep_event *format, guint long_size)
{
  guint n_columns = 0;
  LsDatLayout *self;

  for (const struct tep_format_field *field = format->format.fields; field; field = field->next)
    n_columns++;
  self = g_malloc0 (sizeof *self + n_columns * sizeof (LsDatColumn));
  self->name = format->name;
  self->is_printk = g_str_equal (format->name, "bprint");
  self->flags = find_common (format, "common_flags");
  self->tid = find_common (format, "common_pid");
  for (const struct tep_format_field *field = format->format.fields; field; field = field->next)
    self->columns[self->n_columns++] = make_column (field, long_size);
  return self;
}
