/* Links between events. Each is stored twice, in pages sorted by source and by target, so either
 * end finds it by reading one page. */
#pragma once

#include "model/store/row.h"

/* Stored in .lanes files. */
typedef enum
{
  LS_LINK_FLOW,
  LS_LINK_SUBMISSION, /* from a call to a GPU job; a job has at most one */
  LS_N_LINK_KINDS,
} LsLinkKind;

typedef enum
{
  LS_LINKS_OUTGOING,
  LS_LINKS_INCOMING,
  LS_N_LINK_DIRECTIONS,
} LsLinkDirection;

/* A link as one of its ends sees it. */
typedef struct
{
  LsEventId own;
  LsEventId other;
  LsLinkKind kind;
} LsLink;

typedef struct
{
  LsEventId first;
  LsEventId last;
  LsChunk chunk;
} LsLinkPage;

/* Buffers the links of one direction, which must come in order of @own. */
typedef struct
{
  LsChunkWriter *chunks;
  GArray *pages;
  GArray *pending;
} LsLinkWriter;

void ls_link_writer_init (LsLinkWriter *self, LsChunkWriter *chunks, GArray *pages);
void ls_link_writer_add (LsLinkWriter *self, const LsLink *link);
/* Writes the last page and frees the buffer. */
void ls_link_writer_finish (LsLinkWriter *self);

typedef void (*LsLinkFunc) (const LsLink *link, gpointer data);

/* Visits the links whose own end is one of the events from @first to @last, inclusive. */
void ls_capture_foreach_link (const LsCapture *capture, LsLinkDirection direction, LsEventId first,
                              LsEventId last, LsLinkFunc visit, gpointer data);
