#include "model/import/trace-cmd/printk.h"

#include <string.h>

#define MAX_ALIGNMENT 4
#define MAX_WIDTH 64
#define MAX_STRING_BYTES 1024

typedef struct
{
  gboolean pads_with_zeros;
  gboolean is_left_aligned;
  gboolean has_prefix;
  guint64 width;
  guint64 precision;
  guint size; /* of an integer argument */
} Conversion;

static guint64
take_number (LsDatCursor *arguments, guint size)
{
  ls_dat_cursor_skip (arguments, -arguments->position % MIN (size, MAX_ALIGNMENT));
  return ls_dat_cursor_read_number (arguments, size);
}

static guint64
parse_amount (const char **format, LsDatCursor *arguments)
{
  guint64 amount = 0;

  if (**format == '*')
    {
      ++*format;
      return take_number (arguments, sizeof (guint32));
    }
  for (; g_ascii_isdigit (**format); ++*format)
    amount = amount * 10 + g_ascii_digit_value (**format);
  return amount;
}

/* Reads from after the percent sign up to the conversion's letter. */
static Conversion
parse_conversion (const char **format, LsDatCursor *arguments, guint long_size)
{
  Conversion conversion = { .precision = G_MAXUINT64, .size = sizeof (guint32) };

  for (; **format != '\0' && strchr ("0-#+ ", **format) != NULL; ++*format)
    {
      conversion.pads_with_zeros |= **format == '0';
      conversion.is_left_aligned |= **format == '-';
      conversion.has_prefix |= **format == '#';
    }
  conversion.width = parse_amount (format, arguments);
  if (**format == '.')
    {
      ++*format;
      conversion.precision = parse_amount (format, arguments);
    }
  for (guint i = 0; **format != '\0' && strchr ("hlLzZt", **format) != NULL; ++*format, i++)
    if (**format == 'h')
      conversion.size = i == 0 ? sizeof (guint16) : sizeof (guint8);
    else
      conversion.size = i > 0 || **format == 'L' ? sizeof (guint64) : long_size;
  return conversion;
}

static void
append_string (GString *text, LsDatCursor *arguments, guint64 precision)
{
  char string[MAX_STRING_BYTES];

  ls_dat_cursor_read_name (arguments, string, MIN (precision, sizeof string - 1) + 1);
  g_string_append (text, string);
}

/* Letters after "%p" say what is pointed to. The kernel prints most such things when it records. */
static void
append_pointer (GString *text, const char **format, LsDatCursor *arguments, guint long_size,
                LsDatAddresses *addresses)
{
  char kind = **format;

  while (g_ascii_isalnum (**format))
    ++*format;
  if (!g_ascii_isalnum (kind) || strchr ("xKe", kind) != NULL)
    g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", take_number (arguments, long_size));
  else if (strchr ("sSfF", kind) != NULL)
    ls_dat_addresses_append_function (addresses, take_number (arguments, long_size), text);
  else
    append_string (text, arguments, G_MAXUINT64);
}

static gboolean
append_integer (GString *text, char letter, const Conversion *conversion, LsDatCursor *arguments)
{
  guint64 number = take_number (arguments, conversion->size);

  if (letter == 'd' || letter == 'i')
    g_string_append_printf (text, "%" G_GINT64_FORMAT,
                            ls_dat_extend_sign (number, conversion->size));
  else if (letter == 'u')
    g_string_append_printf (text, "%" G_GUINT64_FORMAT, number);
  else if (letter == 'o')
    g_string_append_printf (text, "%" G_GINT64_MODIFIER "o", number);
  else if (letter == 'x')
    g_string_append_printf (text, "%" G_GINT64_MODIFIER "x", number);
  else if (letter == 'X')
    g_string_append_printf (text, "%" G_GINT64_MODIFIER "X", number);
  else
    return FALSE;
  return TRUE;
}

static void
pad (GString *text, gsize start, const Conversion *conversion)
{
  gboolean has_zeros = conversion->pads_with_zeros && !conversion->is_left_aligned;
  gsize place = start;

  if (has_zeros)
    place += g_str_has_prefix (text->str + start, "0x") ? strlen ("0x") : text->str[start] == '-';
  while (text->len - start < MIN (conversion->width, MAX_WIDTH))
    g_string_insert_c (text, conversion->is_left_aligned ? -1 : (gssize) place,
                       has_zeros ? '0' : ' ');
}

static gboolean
append_conversion (GString *text, const char **format, LsDatCursor *arguments, guint long_size,
                   LsDatAddresses *addresses)
{
  Conversion conversion = parse_conversion (format, arguments, long_size);
  char letter = *(*format)++;
  gsize start = text->len;

  if (conversion.has_prefix && g_ascii_tolower (letter) == 'x')
    g_string_append (text, "0x");
  if (letter == '%')
    g_string_append_c (text, '%');
  else if (letter == 'c')
    g_string_append_printf (text, "%.1s", (char[]){ (char) take_number (arguments, 1), '\0' });
  else if (letter == 's')
    append_string (text, arguments, conversion.precision);
  else if (letter == 'p')
    append_pointer (text, format, arguments, long_size, addresses);
  else if (!append_integer (text, letter, &conversion, arguments))
    return FALSE;
  pad (text, start, &conversion);
  return !arguments->has_failed;
}

void
ls_dat_append_printk (GString *text, const char *format, LsDatCursor *arguments, guint long_size,
                      LsDatAddresses *addresses)
{
  for (const char *percent; (percent = strchr (format, '%')) != NULL;)
    {
      gsize length = g_string_append_len (text, format, percent - format)->len;

      format = percent + 1;
      if (!append_conversion (text, &format, arguments, long_size, addresses))
        {
          g_string_truncate (text, length);
          format = percent;
          break;
        }
    }
  g_string_append (text, format);
}
