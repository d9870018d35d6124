#include "model/import/chrome/event.h"

static inline LsJsonValue *
find_short_member (LsChromeEvent *event, const LsJsonValue *key)
{
  if (LS_JSON_EQUALS (key, "ph"))
    return &event->phase;
  if (LS_JSON_EQUALS (key, "ts"))
    return &event->time;
  if (LS_JSON_EQUALS (key, "pid"))
    return &event->pid;
  if (LS_JSON_EQUALS (key, "tid"))
    return &event->tid;
  if (LS_JSON_EQUALS (key, "cat"))
    return &event->category;
  if (LS_JSON_EQUALS (key, "dur"))
    return &event->duration;
  if (LS_JSON_EQUALS (key, "id"))
    return &event->id;
  if (LS_JSON_EQUALS (key, "bp"))
    return &event->binding_point;
  if (LS_JSON_EQUALS (key, "id2"))
    return &event->scoped_id;
  return LS_JSON_EQUALS (key, "s") ? &event->instant_scope : NULL;
}

/* NULL for a member that is not used. */
static inline LsJsonValue *
find_member (LsChromeEvent *event, const LsJsonValue *key)
{
  if (key->length <= 3)
    return find_short_member (event, key);
  if (LS_JSON_EQUALS (key, "name"))
    return &event->name;
  if (LS_JSON_EQUALS (key, "args"))
    return &event->args;
  if (LS_JSON_EQUALS (key, "scope"))
    return &event->id_scope;
  if (LS_JSON_EQUALS (key, "bind_id"))
    return &event->bind_id;
  if (LS_JSON_EQUALS (key, "flow_in"))
    return &event->flow_in;
  return LS_JSON_EQUALS (key, "flow_out") ? &event->flow_out : NULL;
}

static inline gboolean
is_correlation (const LsJsonValue *key)
{
  return LS_JSON_EQUALS (key, "correlation") || LS_JSON_EQUALS (key, "correlation_id")
         || LS_JSON_EQUALS (key, "correlationId");
}

/* Picks out the correlation id on the way, so that arguments are scanned only once. Arguments
 * without members stay absent. */
static gboolean
scan_args (LsJsonScanner *scanner, LsChromeEvent *event)
{
  const char *first = scanner->at++;
  gboolean is_first = TRUE;
  LsJsonValue key;
  LsJsonValue value;
  LsJsonNext next;

  for (; (next = ls_json_next_member (scanner, is_first, &key)) == LS_JSON_NEXT_FOUND;
       is_first = FALSE)
    {
      if (!ls_json_scan_value (scanner, &value))
        return FALSE;
      if (is_correlation (&key) && !LS_JSON_EQUALS (&value, "null") && value.length > 0)
        event->correlation = value;
    }
  if (!is_first)
    event->args = (LsJsonValue){ first, (guint32) (scanner->at - first), LS_JSON_OBJECT };
  return next == LS_JSON_NEXT_CLOSED;
}

gboolean
ls_chrome_event_scan (LsJsonScanner *scanner, LsChromeEvent *event)
{
  static const LsChromeEvent nothing = { .is_empty = TRUE };
  LsJsonValue key;
  LsJsonValue unused;
  LsJsonNext next;

  *event = nothing;
  scanner->at++;
  while ((next = ls_json_next_member (scanner, event->is_empty, &key)) == LS_JSON_NEXT_FOUND)
    {
      LsJsonValue *member = find_member (event, &key);

      event->is_empty = FALSE;
      if (member == &event->args && ls_json_peek (scanner) == '{'
              ? !scan_args (scanner, event)
              : !ls_json_scan_value (scanner, member ? member : &unused))
        return FALSE;
    }
  return next == LS_JSON_NEXT_CLOSED;
}
