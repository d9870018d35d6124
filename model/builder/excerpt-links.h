/* Carries links over to a capture in which events have other ids, or are missing. Takes memory for
 * each link that it is given. */
#pragma once

#include "model/store/capture.h"

#define LS_NO_EVENT G_MAXUINT64

typedef struct
{
  LsEventId old_id;
  LsEventId new_id; /* LS_NO_EVENT until it has one */
} LsRenaming;

typedef struct
{
  GArray *links;     /* LsLink, as their targets see them; the owner appends to it */
  GArray *renamings; /* LsRenaming, for their ends in order, and a last for LS_NO_EVENT */
} LsLinkCopy;

LsLinkCopy ls_link_copy_make (void);
void ls_link_copy_clear (LsLinkCopy *self);

/* Once all links are there. */
void ls_link_copy_list_ends (LsLinkCopy *self);

/* The first whose old id is not below @id. */
LsRenaming *ls_link_copy_find (LsLinkCopy *self, LsEventId id);

/* Those of which both ends have been given new ids. */
void ls_link_copy_write (LsLinkCopy *self, LsCapture *capture, LsChunkWriter *chunks);

/* For arrays of ids, or of structs that start with one. */
int ls_compare_event_ids (gconstpointer a, gconstpointer b);
