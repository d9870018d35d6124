/* BBCode with only the tags that every forum has: b, i, u, code and quote.
 *
 * No escape is common to them: [noparse] and [plain] are each missing somewhere, entities are shown
 * as typed, and some engines strip invisible characters before they parse. So square brackets in
 * text become ⟦ and ⟧, which read alike, are as wide, and no normalization turns back. Links,
 * mentions and smilies are found in runs of text, and a tag around their punctuation breaks the run
 * without changing a character. */
#include <string.h>

#include "model/post/writers.h"

static gsize
measure_trigger (const char *text, const char *at)
{
  gsize length = strspn (at, ":;@");

  if (*at == '.' && at - text >= 3 && g_ascii_strncasecmp (at - 3, "www", 3) == 0)
    return 1;
  /* Such as the colon of a sentence. */
  return length == 1 && (at[1] == ' ' || at[1] == '\0') ? 0 : length;
}

static void
append_text (GString *out, const char *text, gboolean is_code)
{
  for (const char *at = text; *at != '\0';)
    {
      gsize length = is_code ? 0 : measure_trigger (text, at);

      if (length > 0)
        g_string_append_printf (out, "[i]%.*s[/i]", (int) length, at);
      else if (g_str_has_prefix (at, "[]"))
        g_string_append_len (out, at, (gssize) (length = 2));
      else if (*at == '[' || *at == ']')
        g_string_append (out, *at == '[' ? "⟦" : "⟧");
      else
        g_string_append_c (out, *at);
      at += MAX (length, 1);
    }
}

static void
append_between (GString *out, const char *before, const char *text, const char *after)
{
  g_string_append (out, before);
  append_text (out, text, FALSE);
  g_string_append (out, after);
}

/* As code, since not every forum has tables. */
static void
write_table (const LsPart *self, GString *out)
{
  g_autoptr (GString) rows = g_string_new (NULL);
  gsize padding;

  ls_part_append_aligned (self, 0, rows);
  /* Some forums trim the start of a block, so the first title is padded on its other side. */
  padding = strspn (rows->str, " ");
  g_string_erase (rows, 0, (gssize) padding);
  while (padding-- > 0)
    g_string_insert_c (rows, (gssize) strlen (((GStrv) self->rows->pdata[0])[0]), ' ');
  g_string_append (out, "[code]");
  append_text (out, g_string_truncate (rows, rows->len - 1)->str, TRUE);
  g_string_append (out, "[/code]\n");
}

void
ls_part_write_bbcode (const LsPart *self, const LsPartPlace *place, GString *out)
{
  if (!ls_part_continues (self, place))
    g_string_append_c (out, '\n');
  switch (self->kind)
    {
    case LS_PART_LEAD:
      append_between (out, "[b]", self->text, "[/b]\n");
      break;
    case LS_PART_HEADING:
      append_between (out, "[b][u]", self->text, "[/u][/b]\n");
      break;
    case LS_PART_POINT:
      g_string_append_printf (out, "[b]%u. ", self->number);
      append_between (out, "", self->title, "[/b]\n");
      append_between (out, "", self->text, "\n");
      append_between (out, "", self->more, "\n");
      break;
    case LS_PART_TABLE:
      write_table (self, out);
      break;
    case LS_PART_FOLD:
      g_string_append (out, "[quote]");
      break;
    default:
      if (self->title != NULL)
        append_between (out, "[b]", self->title, ":[/b] ");
      append_between (out, self->kind == LS_PART_ITEM && self->title == NULL ? "• " : "",
                      self->text, "\n");
    }
  if (place->is_folded && place->next == NULL)
    g_string_append (out, "[/quote]\n");
}
