/* Carries links over to a capture in which events have other ids, or are missing. Takes memory for
 * each link. */
#pragma once

#include "model/builder/row-writer.h"

#define LS_NO_EVENT G_MAXUINT64

typedef struct
{
  LsEventId old_id;
  LsEventId new_id; /* LS_NO_EVENT until it has one */
} LsRenaming;

/* An array of LsRenaming for the ends of the links of @from, in order, and a last for LS_NO_EVENT.
 */
GArray *ls_renamings_new (const LsCapture *from);
/* The first whose old id is not below @id. */
LsRenaming *ls_renamings_find (GArray *self, LsEventId id);
void ls_renamings_write_links (GArray *self, const LsCapture *from, LsRowContext *context);
