#include "model/base/text.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd
#define LINE_COLUMNS 100
#define OPENING_QUOTE "“"
#define CLOSING_QUOTE "”"
#define FIRST_STRONG_ISOLATE 0x2068
#define POP_ISOLATE 0x2069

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

gsize
ls_text_measure_columns (const char *line)
{
  gsize width = 0;

  for (; *line != '\0'; line = g_utf8_next_char (line))
    if (!g_unichar_iszerowidth (g_utf8_get_char (line)))
      width += g_unichar_iswide (g_utf8_get_char (line)) ? 2 : 1;
  return width;
}

static gboolean
is_opening (gunichar character)
{
  GUnicodeType type = g_unichar_type (character);

  return type == G_UNICODE_OPEN_PUNCTUATION || type == G_UNICODE_INITIAL_PUNCTUATION;
}

/* Chinese and Japanese have no spaces, and break beside any of their characters. But punctuation
 * stays with the text that it opens or ends. */
static gboolean
can_break_between (gunichar before, gunichar after)
{
  return (g_unichar_iswide (before) || g_unichar_iswide (after)) && !is_opening (before)
         && !g_unichar_iszerowidth (after) && (is_opening (after) || !g_unichar_ispunct (after));
}

/* The end of what must stay on one line with the character at @start. */
static const char *
find_word_end (const char *start)
{
  const char *end = start;

  while (*end != '\0' && *end != ' ')
    {
      gunichar before = g_utf8_get_char (end);

      end = g_utf8_next_char (end);
      if (can_break_between (before, g_utf8_get_char (end)))
        break;
    }
  return end;
}

void
ls_text_append_wrapped (GString *out, const char *line, int first_indent, int indent)
{
  gsize column = 0;
  int gap = first_indent;

  for (const char *start = line; *start != '\0';)
    {
      const char *end = find_word_end (start);
      g_autofree char *word = g_strndup (start, (gsize) (end - start));
      gsize width = ls_text_measure_columns (word);

      if (start > line && column + (gsize) gap + width > LINE_COLUMNS)
        {
          g_string_append_c (out, '\n');
          column = 0;
          gap = indent;
        }
      g_string_append_printf (out, "%*s%s", gap, "", word);
      column += (gsize) gap + width;
      gap = *end == ' ';
      start = end + gap;
    }
  g_string_append_c (out, '\n');
}

gboolean
ls_text_find_quoted (const char *line, LsQuoted *quoted)
{
  const char *opening = strstr (line, OPENING_QUOTE);
  const char *end = opening ? strstr (opening, CLOSING_QUOTE) : NULL;

  if (end != NULL)
    *quoted =
        (LsQuoted){ opening, opening + strlen (OPENING_QUOTE), end, end + strlen (CLOSING_QUOTE) };
  return end != NULL;
}

/* The blocks that Unicode sets aside for such scripts, and the mark that acts like their letters.
 */
static gboolean
is_right_to_left (gunichar character)
{
  static const gunichar blocks[][2] = { { 0x590, 0x8ff },     { 0x200f, 0x200f },
                                        { 0xfb1d, 0xfdff },   { 0xfe70, 0xfefc },
                                        { 0x10800, 0x10fff }, { 0x1e800, 0x1efff } };

  for (gsize i = 0; i < G_N_ELEMENTS (blocks) && character >= blocks[i][0]; i++)
    if (character <= blocks[i][1])
      return TRUE;
  return FALSE;
}

static void
append_isolated (GString *out, const char *start, const char *end)
{
  gboolean needs_it = FALSE;

  for (const char *at = start; at < end && !needs_it; at = g_utf8_next_char (at))
    needs_it = is_right_to_left (g_utf8_get_char (at));
  if (needs_it)
    g_string_append_unichar (out, FIRST_STRONG_ISOLATE);
  g_string_append_len (out, start, end - start);
  if (needs_it)
    g_string_append_unichar (out, POP_ISOLATE);
}

char *
ls_text_dup_isolated (const char *name)
{
  GString *out = g_string_new (NULL);

  append_isolated (out, name, name + strlen (name));
  return g_string_free (out, FALSE);
}

char *
ls_text_dup_isolating_quoted (const char *text)
{
  GString *out = g_string_new (NULL);

  for (LsQuoted quoted; ls_text_find_quoted (text, &quoted); text = quoted.after)
    {
      g_string_append_len (out, text, quoted.start - text);
      append_isolated (out, quoted.start, quoted.end);
      g_string_append (out, CLOSING_QUOTE);
    }
  return g_string_free (g_string_append (out, text), FALSE);
}
