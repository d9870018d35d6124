#include "model/import/chrome/event.h"

/* Consumes the key @literal, with its quotes, if it comes next. */
#define TAKE_KEY(scanner, literal) take_text (scanner, "\"" literal "\"", sizeof (literal) + 1)

static inline gboolean
take_text (LsJsonScanner *scanner, const char *text, gsize length)
{
  if (memcmp (scanner->at, text, length) != 0)
    return FALSE;
  scanner->at += length;
  return TRUE;
}

/* Comparing with the expected keys is twice as fast as finding a key's end first, because the
 * processor can predict where the value starts. NULL for a key that is not used. */
static inline LsJsonValue *
take_known_key (LsJsonScanner *scanner, LsChromeEvent *event)
{
  if (TAKE_KEY (scanner, "ph"))
    return &event->phase;
  if (TAKE_KEY (scanner, "ts"))
    return &event->time;
  if (TAKE_KEY (scanner, "pid"))
    return &event->pid;
  if (TAKE_KEY (scanner, "tid"))
    return &event->tid;
  if (TAKE_KEY (scanner, "name"))
    return &event->name;
  if (TAKE_KEY (scanner, "cat"))
    return &event->category;
  if (TAKE_KEY (scanner, "dur"))
    return &event->duration;
  if (TAKE_KEY (scanner, "args"))
    return &event->args;
  if (TAKE_KEY (scanner, "id"))
    return &event->id;
  if (TAKE_KEY (scanner, "bp"))
    return &event->binding_point;
  if (TAKE_KEY (scanner, "s"))
    return &event->instant_scope;
  if (TAKE_KEY (scanner, "ls"))
    return &event->own;
  if (TAKE_KEY (scanner, "id2"))
    return &event->scoped_id;
  if (TAKE_KEY (scanner, "scope"))
    return &event->id_scope;
  if (TAKE_KEY (scanner, "bind_id"))
    return &event->bind_id;
  if (TAKE_KEY (scanner, "flow_in"))
    return &event->flow_in;
  return TAKE_KEY (scanner, "flow_out") ? &event->flow_out : NULL;
}

/* Picks out the correlation id on the way, so that arguments are scanned only once. Arguments
 * without members stay absent. */
static inline gboolean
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
      if (ls_chrome_is_correlation (&key, &value))
        event->correlation = value;
    }
  if (!is_first)
    event->args = (LsJsonValue){ first, (guint32) (scanner->at - first), LS_JSON_OBJECT };
  return next == LS_JSON_NEXT_CLOSED;
}

static inline gboolean
scan_member (LsJsonScanner *scanner, LsChromeEvent *event)
{
  LsJsonValue *member = take_known_key (scanner, event);
  LsJsonValue unused;

  if (member == NULL && (*scanner->at != '"' || !ls_json_scan_string (scanner, &unused)))
    return FALSE;
  if (ls_json_peek (scanner) != ':')
    return FALSE;
  scanner->at++;
  if (member == &event->args && ls_json_peek (scanner) == '{')
    return scan_args (scanner, event);
  return ls_json_scan_value (scanner, member ? member : &unused);
}

gboolean
ls_chrome_event_scan (LsJsonScanner *scanner, LsChromeEvent *event)
{
  LsJsonScanner own = { scanner->at + 1, scanner->end }; /* a copy can stay in registers */
  LsJsonNext next;

  *event = (LsChromeEvent){ .is_empty = TRUE };
  while ((next = ls_json_next_item (&own, '}', event->is_empty)) == LS_JSON_NEXT_FOUND
         && scan_member (&own, event))
    event->is_empty = FALSE;
  scanner->at = own.at;
  return next == LS_JSON_NEXT_CLOSED;
}
