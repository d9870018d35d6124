#include "model/post/document.h"

#include <glib/gi18n.h>

#include "model/base/short-name.h"
#include "model/base/text.h"
#include "model/post/writers.h"

/* With its figures, a row then fits the width of a forum. */
#define MAX_NAME_CHARACTERS 60
#define MAX_ALL_NAMES_CHARACTERS 120
#define MAX_NAME_TRIES 4
#define MAX_TITLE_CHARACTERS 60
#define MAX_TEXT_CHARACTERS 1200

static void
clear_part (gpointer data)
{
  LsPart *part = data;

  g_free (part->title);
  g_free (part->text);
  g_free (part->more);
  g_clear_pointer (&part->rows, g_ptr_array_unref);
  g_clear_pointer (&part->full_names, g_hash_table_unref);
}

LsDocument *
ls_document_new (LsAnonymizer *anonymizer)
{
  LsDocument *self = g_new (LsDocument, 1);

  *self = (LsDocument){ g_array_new (FALSE, FALSE, sizeof (LsPart)), anonymizer };
  g_array_set_clear_func (self->parts, clear_part);
  return self;
}

void
ls_document_free (LsDocument *self)
{
  g_array_unref (self->parts);
  g_free (self);
}

static LsPart *
get_last (const LsDocument *self)
{
  return self->parts->len > 0 ? &g_array_index (self->parts, LsPart, self->parts->len - 1) : NULL;
}

static char *
dup_sentences (LsAnonymizer *anonymizer, const char *text)
{
  g_autofree char *anonymous = ls_anonymizer_dup_text (anonymizer, text);
  g_autofree char *line = ls_text_dup_line (anonymous, MAX_TEXT_CHARACTERS);

  return ls_text_dup_isolating_quoted (g_strstrip (line));
}

void
ls_document_add (LsDocument *self, LsPartKind kind, const char *text)
{
  g_array_append_vals (self->parts,
                       &(LsPart){ kind, .text = dup_sentences (self->anonymizer, text) }, 1);
}

void
ls_document_add_own (LsDocument *self, LsPartKind kind, const char *text)
{
  g_array_append_vals (self->parts, &(LsPart){ kind, .text = dup_sentences (NULL, text) }, 1);
}

void
ls_document_add_own_fact (LsDocument *self, const char *title, const char *text)
{
  g_autofree char *line = ls_text_dup_line (title, MAX_TITLE_CHARACTERS);

  ls_document_add_own (self, LS_PART_ITEM, text);
  get_last (self)->title = ls_text_dup_isolated (g_strstrip (line));
}

void
ls_document_add_fact (LsDocument *self, const char *title, const char *text)
{
  g_autofree char *anonymous = ls_anonymizer_dup_text (self->anonymizer, text);

  ls_document_add_own_fact (self, title, anonymous);
}

void
ls_document_add_point (LsDocument *self, const char *title, const char *text, const char *more)
{
  const LsPart *last = get_last (self);
  LsPart part = { LS_PART_POINT, dup_sentences (self->anonymizer, title),
                  dup_sentences (self->anonymizer, text), dup_sentences (self->anonymizer, more),
                  last ? last->number + 1 : 1 };

  g_array_append_val (self->parts, part);
}

void
ls_document_add_table (LsDocument *self, const LsPartColumn *columns, guint n_columns)
{
  LsPart part = { LS_PART_TABLE, .columns = columns, .n_columns = n_columns,
                  .rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev),
                  .full_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  GStrv titles = g_new0 (char *, n_columns + 1);

  for (guint i = 0; i < n_columns; i++)
    titles[i] = g_strdup (_ (columns[i].title));
  g_ptr_array_add (part.rows, titles);
  g_array_append_val (self->parts, part);
}

static gsize
find_name_room (const LsPart *table)
{
  gsize n_names = 0;

  for (guint i = 0; i < table->n_columns; i++)
    n_names += table->columns[i].kind == LS_CELLS_NAMES;
  return MIN (MAX_NAME_CHARACTERS, MAX_ALL_NAMES_CHARACTERS / MAX (n_names, 1));
}

/* Two names that are shortened alike would read as one row twice. */
static char *
dup_name (const LsDocument *self, const LsPart *table, const char *name)
{
  gsize room = find_name_room (table);
  g_autofree char *full = ls_anonymizer_dup_text (self->anonymizer, name);
  g_autofree char *cut = ls_name_dup_short_path (full, room);
  const char *other = g_hash_table_lookup (table->full_names, cut);

  for (guint n_tries = 0; other != NULL && !g_str_equal (other, full) && n_tries < MAX_NAME_TRIES;
       n_tries++)
    {
      g_free (cut);
      cut = ls_name_dup_short_unlike (full, other, room);
      other = g_hash_table_lookup (table->full_names, cut);
    }
  if (other == NULL)
    g_hash_table_insert (table->full_names, g_strdup (cut), g_steal_pointer (&full));
  return ls_text_dup_isolated (cut);
}

void
ls_document_take_row (LsDocument *self, char **cells)
{
  const LsPart *table = get_last (self);
  GStrv row = g_new0 (char *, table->n_columns + 1);

  for (guint i = 0; i < table->n_columns; i++)
    {
      row[i] = table->columns[i].kind == LS_CELLS_NAMES ? dup_name (self, table, cells[i])
                                                        : ls_text_dup_line (cells[i], 0);
      g_free (cells[i]);
    }
  g_ptr_array_add (table->rows, row);
}

char *
ls_document_write (const LsDocument *self, LsMarkup markup)
{
  static void (*const writers[LS_N_MARKUPS]) (const LsPart *, const LsPartPlace *, GString *) = {
    ls_part_write_text, ls_part_write_markdown, ls_part_write_bbcode
  };
  GString *out = g_string_new (NULL);
  LsPartPlace place = { 0 };

  for (guint i = 0; i < self->parts->len; i++)
    {
      const LsPart *part = &g_array_index (self->parts, LsPart, i);

      place.next = i + 1 < self->parts->len ? part + 1 : NULL;
      place.is_under_heading |= part->kind == LS_PART_HEADING;
      place.is_folded |= part->kind == LS_PART_FOLD;
      writers[markup](part, &place, out);
      place.previous = part;
    }
  return g_string_free (out, FALSE);
}

gboolean
ls_markup_parse (const char *id, LsMarkup *markup)
{
  static const char *const ids[LS_N_MARKUPS] = { "text", "markdown", "bbcode" };

  for (*markup = 0; *markup < LS_N_MARKUPS; ++*markup)
    if (g_str_equal (id, ids[*markup]))
      return TRUE;
  return FALSE;
}
