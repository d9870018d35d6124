/* One entry of "traceEvents", as pointers into the text. */
#pragma once

#include "model/base/json-scan.h"

/* A member that the event lacks is LS_JSON_ABSENT and has no text. */
typedef struct
{
  LsJsonValue phase;
  LsJsonValue name;
  LsJsonValue category;
  LsJsonValue pid;
  LsJsonValue tid;
  LsJsonValue time;
  LsJsonValue duration;
  LsJsonValue args;
  LsJsonValue correlation; /* from the arguments */
  LsJsonValue id;
  LsJsonValue scoped_id; /* "id2" */
  LsJsonValue id_scope;
  LsJsonValue instant_scope;
  LsJsonValue binding_point;
  LsJsonValue bind_id;
  LsJsonValue flow_in;
  LsJsonValue flow_out;
  LsJsonValue own; /* "ls", which Lanescope writes */
  gboolean is_empty;
} LsChromeEvent;

/* @scanner must be on the opening brace. */
gboolean ls_chrome_event_scan (LsJsonScanner *scanner, LsChromeEvent *event);

/* Whether an argument is the id that a GPU job shares with the call that launched it. */
static inline gboolean
ls_chrome_is_correlation (const LsJsonValue *key, const LsJsonValue *value)
{
  return (LS_JSON_EQUALS (key, "correlation") || LS_JSON_EQUALS (key, "correlation_id")
          || LS_JSON_EQUALS (key, "correlationId"))
         && !LS_JSON_EQUALS (value, "null") && value->length > 0;
}
