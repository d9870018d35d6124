#include "model/base/text.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* Line separators, and the marks that would reorder the text around a name. */
static gboolean
disturbs_layout (gunichar character)
{
  return (character >= 0x2028 && character <= 0x202e)
         || (character >= 0x2066 && character <= 0x2069);
}

static char *
dup_printable (const char *text, gsize max_characters, gboolean keep_lines)
{
  GString *result = g_string_new (NULL);

  for (gsize count = 0; *text != '\0'; count++)
    {
      gunichar character = g_utf8_get_char_validated (text, -1);
      gboolean is_valid = g_unichar_validate (character);

      if (count == max_characters && max_characters > 0)
        {
          g_string_append (result, "…");
          break;
        }
      if (!is_valid)
        g_string_append_unichar (result, REPLACEMENT_CHARACTER);
      else if (g_unichar_iscntrl (character)
               && !(keep_lines && (character == '\n' || character == '\t')))
        g_string_append_printf (result, "\\x%02x", character);
      else if (disturbs_layout (character))
        g_string_append_printf (result, "\\u%04x", character);
      else
        g_string_append_unichar (result, character);
      text = is_valid ? g_utf8_next_char (text) : text + 1;
    }
  return g_string_free (result, FALSE);
}

char *
ls_text_dup_line (const char *text, gsize max_characters)
{
  return dup_printable (text, max_characters, FALSE);
}

char *
ls_text_dup_paragraph (const char *text, gsize max_characters)
{
  return dup_printable (text, max_characters, TRUE);
}
