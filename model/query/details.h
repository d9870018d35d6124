/* Everything about one event: its arguments and what it is linked to. Reads several chunks, so keep
 * it off the main thread. */
#pragma once

#include "model/base/json-scan.h"
#include "model/store/capture.h"

#define LS_DETAILS_MAX_ARGUMENTS 200
#define LS_DETAILS_MAX_DEPTH 8 /* of objects whose members are shown one by one */
#define LS_DETAILS_MAX_LINKS 1000

typedef struct
{
  LsEventId id;
  const LsRow *row;
  LsEvent event;
} LsLocatedEvent;

typedef struct
{
  LsLocatedEvent other;
  LsLinkDirection direction;
  LsLinkKind kind;
} LsLinkDetail;

typedef struct
{
  LsLocatedEvent own;
  GArray *arguments;   /* LsProperty; the members of nested objects have keys such as "data.url" */
  guint64 n_arguments; /* these two count past the limits */
  guint64 n_links;
  GArray *links; /* LsLinkDetail, incoming first */
} LsDetails;

/* FALSE if the event's block is damaged. */
gboolean ls_capture_locate (const LsCapture *capture, LsEventId id, LsLocatedEvent *located);

LsDetails *ls_details_new (const LsCapture *capture, const LsLocatedEvent *own);
void ls_details_free (LsDetails *self);

/* An argument's value as it is shown. */
char *ls_details_dup_value (const LsJsonValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDetails, ls_details_free)
