#include "model/export/markdown.h"

#include <string.h>

#define WORD_JOINER "\u2060"
#define EMOJI_NAME G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-"

static gsize
measure_longest_backticks (const char *text)
{
  gsize longest = 0;

  while ((text = strchr (text, '`')) != NULL)
    {
      longest = MAX (longest, strspn (text, "`"));
      text += strspn (text, "`");
    }
  return longest;
}

void
ls_markdown_append_code (GString *out, const char *text, gboolean is_in_table)
{
  g_autofree char *fence = g_strnfill (measure_longest_backticks (text) + 1, '`');
  /* A reader takes one space from each end, if both have one. */
  gboolean is_padded = fence[1] != '\0' || (*text == ' ' && text[strspn (text, " ")] != '\0');

  if (*text == '\0')
    return;
  if (out->len > 0 && out->str[out->len - 1] == '`')
    g_string_append (out, WORD_JOINER);
  g_string_append_printf (out, "%s%s", fence, is_padded ? " " : "");
  for (const char *at = text; *at != '\0'; at++)
    {
      /* Readers differ on whether a backslash before the escaping one cancels it. */
      if (*at == '|' && is_in_table)
        g_string_append (out, at > text && at[-1] == '\\' ? WORD_JOINER "\\" : "\\");
      g_string_append_c (out, *at);
    }
  g_string_append_printf (out, "%s%s", is_padded ? " " : "", fence);
}

static gboolean
needs_code (const char *word)
{
  /* The last is an option, which some sites would turn into a dash. */
  if (strpbrk (word, "@$`") != NULL || strstr (word, "://") != NULL || strstr (word, "--") != NULL)
    return TRUE;
  if ((*word == ':' || *word == ';') && word[1] != '\0')
    return TRUE;
  for (const char *at = word; *at != '\0'; at++)
    {
      gsize n_named = *at == ':' ? strspn (at + 1, EMOJI_NAME) : 0;
      gboolean is_domain = *at == '.' && at > word && g_ascii_isalnum (at[-1])
                           && g_ascii_isalpha (at[1]) && g_ascii_isalpha (at[2]);

      if (is_domain || (*at == '#' && g_ascii_isalnum (at[1]))
          || (n_named > 0 && at[n_named + 1] == ':') || g_ascii_strncasecmp (at, "www.", 4) == 0
          || (g_ascii_strncasecmp (at, "GH-", 3) == 0 && g_ascii_isdigit (at[3])))
        return TRUE;
    }
  return FALSE;
}

static void
append_escaped (GString *out, const char *word)
{
  gboolean starts_line = out->len == 0 || out->str[out->len - 1] == '\n';
  const char *past_digits = word + strspn (word, G_CSET_DIGITS);

  for (const char *at = word; *at != '\0'; at++)
    {
      gboolean starts_block = at == word ? strchr ("#-+=", *at) != NULL
                                         : at == past_digits && strchr (".)", *at) && at[1] == '\0';

      if (strchr ("\\*_[]<>|&~!", *at) != NULL || (starts_line && starts_block))
        g_string_append_c (out, '\\');
      g_string_append_c (out, *at);
    }
}

void
ls_markdown_append_text (GString *out, const char *text, gboolean is_in_table)
{
  while (*text != '\0')
    {
      gsize n_spaces = strspn (text, " ");
      gsize length = strcspn (text + n_spaces, " ");
      g_autofree char *word = NULL;

      /* Indented, a line would be a block of code. */
      if (out->len > 0 && out->str[out->len - 1] != '\n')
        g_string_append_len (out, text, (gssize) n_spaces);
      text += n_spaces;
      length -= length > 1 && strchr (",.;", text[length - 1]) != NULL && !g_ascii_isdigit (*text);
      word = g_strndup (text, length);
      if (needs_code (word))
        ls_markdown_append_code (out, word, is_in_table);
      else
        append_escaped (out, word);
      text += length;
    }
}
