/* The writer of each markup, and what they share. */
#pragma once

#include "model/post/document.h"

/* Where a part stands. */
typedef struct
{
  const LsPart *previous; /* these two may be NULL */
  const LsPart *next;
  gboolean is_under_heading;
  gboolean is_folded;
} LsPartPlace;

void ls_part_write_text (const LsPart *self, const LsPartPlace *place, GString *out);
void ls_part_write_markdown (const LsPart *self, const LsPartPlace *place, GString *out);
void ls_part_write_bbcode (const LsPart *self, const LsPartPlace *place, GString *out);

/* Whether the part follows the previous one without an empty line, where headings are just lines.
 */
gboolean ls_part_continues (const LsPart *self, const LsPartPlace *place);
/* A table's rows in columns, for type of a fixed width. */
void ls_part_append_aligned (const LsPart *self, int indent, GString *out);
/* The width of each column of @rows, which are GStrv. */
gsize *ls_rows_dup_widths (const GPtrArray *rows, guint n_columns);
void ls_append_padded (GString *out, const char *text, gsize width, LsCellKind kind);
