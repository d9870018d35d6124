#include "model/base/short-name.h"

#include <string.h>

#include "model/base/text.h"

#define ANONYMOUS "(anonymous namespace)::"
#define OPERATOR "operator"
#define VOID "void "
#define ELLIPSIS "…"
/* A function's own name, and its class or innermost namespace. */
#define KEPT_QUALIFIERS 1
#define MAX_WORD_BYTES 12

static gboolean
is_word_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_';
}

static gboolean
fits (const char *text, gsize max_characters)
{
  return (gsize) g_utf8_strlen (text, -1) <= max_characters;
}

/* The bytes at @at that belong together: a word, or an operator's name, whose brackets open
 * nothing. */
static gsize
measure_token (const char *at)
{
  gsize length = 0;

  while (is_word_byte (at[length]))
    length++;
  if (length == strlen (OPERATOR) && g_str_has_prefix (at, OPERATOR))
    return length + (g_str_has_prefix (at + length, "()") ? 2 : strspn (at + length, "<>=-"));
  return g_str_has_prefix (at, "->") ? 2 : MAX (length, 1);
}

static gboolean
is_cpp (const char *name)
{
  return strstr (name, "::") != NULL || g_str_has_prefix (name, VOID)
         || (is_word_byte (*name) && strspn (name + measure_token (name), "(<") > 0);
}

static void
drop_signature (GString *name)
{
  const char *end = strrchr (name->str, ')');
  gsize depth = 0;

  if (end != NULL && (end[1] == '\0' || g_str_equal (end + 1, " const")))
    for (const char *at = end; at > name->str; at--)
      {
        depth += (gsize) (*at == ')') - (*at == '(');
        if (depth > 0)
          continue;
        /* After a space, it is a remark and no list of parameters. */
        if (at[-1] != ' ' && at + 1 < end)
          g_string_truncate (name, (gsize) (at - name->str));
        break;
      }
  if (g_str_has_prefix (name->str, VOID))
    g_string_erase (name, 0, strlen (VOID));
}

/* Drops what lies deeper than @max_depth in angle brackets, and the namespaces within them. */
static void
thin_arguments (GString *name, gsize max_depth)
{
  g_autofree char *whole = g_strdup (name->str);
  gsize depth = 0;

  g_string_truncate (name, 0);
  for (const char *at = whole; *at != '\0';)
    {
      gsize length = measure_token (at);

      depth -= *at == '>' && depth > 0;
      if (g_str_has_prefix (at, ANONYMOUS))
        length = strlen (ANONYMOUS);
      else if (depth > 0 && is_word_byte (*at) && g_str_has_prefix (at + length, "::"))
        length += 2;
      else if (depth <= max_depth)
        g_string_append_len (name, at, (gssize) length);
      if (*at == '<' && depth++ == max_depth)
        g_string_append (name, ELLIPSIS);
      at += length;
    }
}

static void
drop_outer_namespaces (GString *name)
{
  const char *starts[KEPT_QUALIFIERS + 1] = { 0 };

  for (const char *at = name->str; is_word_byte (*at); at += 2)
    {
      memmove (starts, starts + 1, KEPT_QUALIFIERS * sizeof *starts);
      starts[KEPT_QUALIFIERS] = at;
      at += measure_token (at);
      if (!g_str_has_prefix (at, "::"))
        break;
    }
  if (starts[0] != NULL)
    g_string_erase (name, 0, starts[0] - name->str);
}

/* Whether what follows the first template's arguments, such as a method, would be cut off. */
static gboolean
has_tail (const char *name)
{
  return strchr (name, '<') != NULL && !g_str_has_suffix (name, ">");
}

char *
ls_name_dup_short (const char *name, gsize max_characters)
{
  g_autofree char *line = ls_text_dup_line (name, 0);
  g_autoptr (GString) text = g_string_new (line);

  if (fits (line, max_characters) || !is_cpp (line))
    return ls_text_dup_line (line, max_characters);
  drop_signature (text);
  if (!fits (text->str, max_characters))
    thin_arguments (text, G_MAXSIZE);
  if (!fits (text->str, max_characters))
    drop_outer_namespaces (text);
  for (gsize depth = 3; depth-- > 0 && !fits (text->str, max_characters);)
    if (depth > 0 || has_tail (text->str))
      thin_arguments (text, depth);
  return ls_text_dup_line (text->len > 0 ? text->str : line, max_characters);
}

char *
ls_name_dup_short_path (const char *name, gsize max_characters)
{
  g_autofree char *line = ls_text_dup_line (name, 0);
  gsize n_left = (gsize) g_utf8_strlen (line, -1);
  const char *kept = NULL;

  if (n_left <= max_characters || is_cpp (line))
    return ls_name_dup_short (line, max_characters);
  /* Only the first word can be the path. */
  for (const char *at = line; strchr (" (;<", *at) == NULL; at = g_utf8_next_char (at), n_left--)
    if (*at == '/' && at > line)
      {
        kept = at;
        if (n_left < max_characters)
          break;
      }
  if (kept != NULL)
    {
      g_autofree char *tail = ls_text_dup_line (kept, max_characters - 1);

      return g_strconcat (ELLIPSIS, tail, NULL);
    }
  return ls_name_dup_short (line, max_characters);
}

char *
ls_name_dup_short_unlike (const char *name, const char *other, gsize max_characters)
{
  g_autofree char *head = ls_name_dup_short_path (name, max_characters / 2);
  g_autofree char *rest = NULL;
  gsize same = 0;

  while (name[same] != '\0' && name[same] == other[same])
    same++;
  while (same > 0 && (name[same] & 0xc0) == 0x80)
    same--;
  for (guint i = 0; i < MAX_WORD_BYTES && same > 0 && g_ascii_isalnum (name[same - 1]); i++)
    same--;
  rest = ls_text_dup_line (name + same, max_characters / 2 - 2);
  return g_strconcat (head, g_str_has_suffix (head, ELLIPSIS) ? "" : ELLIPSIS, rest, NULL);
}
