/* A small document of headings, lines and tables, which can be written in each markup. It takes
 * plain text: whatever may quote a capture is anonymized and made printable as it is added, and the
 * writers escape it. In a sentence, what stands in “quotation marks” is a name or a command. */
#pragma once

#include "model/export/table-writer.h"
#include "model/privacy/anonymizer.h"

typedef enum
{
  LS_MARKUP_TEXT,
  LS_MARKUP_MARKDOWN,
  LS_MARKUP_BBCODE,
  LS_N_MARKUPS,
} LsMarkup;

typedef enum
{
  LS_PART_LEAD, /* the paragraph that says the most */
  LS_PART_PARAGRAPH,
  LS_PART_HEADING,
  LS_PART_ITEM,  /* of a list; with a title, a fact */
  LS_PART_POINT, /* numbered, with a title and lines */
  LS_PART_TABLE,
  LS_PART_FOLD, /* all that follows matters less, and is folded away where the markup can */
} LsPartKind;

typedef enum
{
  LS_CELLS_FIGURES,
  LS_CELLS_WORDS,
  LS_CELLS_NAMES, /* from a capture; long ones are shortened */
} LsCellKind;

typedef struct
{
  const char *title; /* not yet translated */
  LsCellKind kind;
} LsPartColumn;

typedef struct
{
  LsPartKind kind;
  char *title; /* may be NULL */
  char *text;
  char *more;   /* a point's second line */
  guint number; /* a point's */

  const LsPartColumn *columns;
  guint n_columns;
  GPtrArray *rows;        /* GStrv; the first has the titles */
  GHashTable *full_names; /* by their short ones */
} LsPart;

typedef struct
{
  GArray *parts;            /* LsPart */
  LsAnonymizer *anonymizer; /* borrowed; may be NULL */
} LsDocument;

LsDocument *ls_document_new (LsAnonymizer *anonymizer);
void ls_document_free (LsDocument *self);

/* A part that is just text. */
void ls_document_add (LsDocument *self, LsPartKind kind, const char *text);
/* @title is not anonymized. */
void ls_document_add_fact (LsDocument *self, const char *title, const char *text);
/* The same two for our own words, or for text that is anonymous already. */
void ls_document_add_own (LsDocument *self, LsPartKind kind, const char *text);
void ls_document_add_own_fact (LsDocument *self, const char *title, const char *text);
void ls_document_add_point (LsDocument *self, const char *title, const char *text,
                            const char *more);
/* @columns must outlive the document. */
void ls_document_add_table (LsDocument *self, const LsPartColumn *columns, guint n_columns);
/* To the table that was added last. Takes over each cell. */
void ls_document_take_row (LsDocument *self, char **cells);

char *ls_document_write (const LsDocument *self, LsMarkup markup);
/* From "text", "markdown" or "bbcode". */
gboolean ls_markup_parse (const char *id, LsMarkup *markup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDocument, ls_document_free)
