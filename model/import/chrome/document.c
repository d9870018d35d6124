/* The Chrome Trace Event format: finds the events in the text, one at a time.
 *
 * The text is an array of events, which may be left open; an object with such an array under
 * "traceEvents"; or events one after the other, as in JSON Lines. After damage, reading goes on at
 * the next brace that opens a whole event. */
#include <glib/gi18n.h>

#include "model/base/decimal.h"
#include "model/base/error.h"
#include "model/import/chrome/relay.h"

/* Braces inside braces are each tried as an event. Past this many passes over the text so far, a
 * failed try is skipped whole, which keeps the time linear. */
#define MAX_RESCANS 8
#define MAX_PROPERTIES 100
#define MAX_PROPERTY_BYTES 500

typedef enum
{
  BETWEEN_DOCUMENTS,
  IN_OBJECT,
  IN_EVENTS,
  IN_DAMAGE,
} State;

/* A step consumes one item, or nothing. */
typedef enum
{
  STEP_DONE,
  STEP_FAILED, /* also for lack of text: the scanner is then at the end */
} Step;

typedef struct
{
  LsChromeTrace trace;
  LsTextWindow window;
  LsChromeRelay *relay;
  State state;
  gboolean has_open_object;
  gboolean has_event_list;
  gboolean is_cut;
  guint64 rescanned_bytes;
  guint n_properties;
} Reader;

static void
complain (Reader *self, LsProblemKind kind, const char *at, const LsJsonValue *detail)
{
  g_autofree char *text = detail ? ls_json_dup_text (detail) : NULL;
  LsProblem problem = { kind, 1, ls_text_window_get_offset (&self->window, at),
                        ls_text_window_get_line (&self->window, at), text };

  ls_builder_add_problem (self->trace.builder, &problem);
}

static void
add_event (Reader *self, const LsChromeEvent *event, const char *at)
{
  guint64 offset = ls_text_window_get_offset (&self->window, at);
  LsChromeOutcome outcome = ls_chrome_trace_add_event (&self->trace, event, offset);

  if (outcome != LS_CHROME_TAKEN)
    ls_chrome_trace_complain (&self->trace, event, outcome, offset,
                              ls_text_window_get_line (&self->window, at));
}

static inline Step
step_in_events (Reader *self, LsJsonScanner *scanner)
{
  const char *first = scanner->at;
  LsChromeEvent event;

  if (*first == ']')
    {
      scanner->at++;
      self->state = self->has_open_object ? IN_OBJECT : BETWEEN_DOCUMENTS;
      return STEP_DONE;
    }
  if (*first != '{' || !ls_chrome_event_scan (scanner, &event))
    return STEP_FAILED;
  add_event (self, &event, first);
  return STEP_DONE;
}

static void
add_property (Reader *self, const LsJsonValue *key, const LsJsonValue *value)
{
  g_autofree char *key_text = NULL;
  g_autofree char *value_text = NULL;

  if (value->type >= LS_JSON_OBJECT || value->length == 0 || value->length > MAX_PROPERTY_BYTES
      || self->n_properties == MAX_PROPERTIES)
    return;
  key_text = ls_json_dup_text (key);
  value_text = ls_json_dup_text (value);
  ls_builder_add_property (self->trace.builder, key_text, value_text);
  self->n_properties++;
}

static gboolean
holds_other_events (const LsJsonValue *key, const LsJsonValue *value)
{
  return value->length > strlen ("[ ]")
         && (LS_JSON_EQUALS (key, "systemTraceEvents") || LS_JSON_EQUALS (key, "samples")
             || LS_JSON_EQUALS (key, "powerTraceAsString"));
}

/* Kineto and clang count from a moment on the wall clock, in nanoseconds and microseconds. */
static void
note_clock (Reader *self, const LsJsonValue *key, const LsJsonValue *value)
{
  gboolean is_clang = LS_JSON_EQUALS (key, "beginningOfTime");
  LsDecimal reading;

  if ((is_clang || LS_JSON_EQUALS (key, "baseTimeNanoseconds"))
      && ls_decimal_parse (value->text, value->length, is_clang ? 3 : 0, &reading))
    ls_builder_add_clock_reading (self->trace.builder, LS_CLOCK_REALTIME, 0, reading.whole);
}

static void
take_member (Reader *self, const LsJsonValue *key, const LsJsonValue *value)
{
  note_clock (self, key, value);
  if (LS_JSON_EQUALS (key, "deviceProperties"))
    ls_chrome_tracks_add_devices (self->trace.tracks, value);
  else if (holds_other_events (key, value))
    complain (self, LS_PROBLEM_UNREAD_PART, key->text, key);
  else if (value->type == LS_JSON_OBJECT
           && (LS_JSON_EQUALS (key, "metadata") || LS_JSON_EQUALS (key, "otherData")
               || LS_JSON_EQUALS (key, "distributedInfo")))
    for (LsJsonIter iter = ls_json_iterate (value); ls_json_iter_next (&iter);)
      add_property (self, &iter.key, &iter.value);
  else if (!LS_JSON_EQUALS (key, "displayTimeUnit") && !LS_JSON_EQUALS (key, "schemaVersion"))
    add_property (self, key, value);
}

static Step
step_in_object (Reader *self, LsJsonScanner *scanner)
{
  LsJsonValue key;
  LsJsonValue value;
  LsJsonNext next = ls_json_next_member (scanner, TRUE, &key);

  if (next == LS_JSON_NEXT_CLOSED)
    {
      self->has_open_object = FALSE;
      self->state = BETWEEN_DOCUMENTS;
    }
  else if (next == LS_JSON_NEXT_FOUND && LS_JSON_EQUALS (&key, "traceEvents")
           && ls_json_peek (scanner) == '[')
    {
      scanner->at++;
      self->has_event_list = TRUE;
      self->state = IN_EVENTS;
    }
  /* A number at the very end of the window may go on. */
  else if (next == LS_JSON_NEXT_FOUND && ls_json_scan_value (scanner, &value)
           && scanner->at < scanner->end)
    take_member (self, &key, &value);
  else
    return STEP_FAILED;
  return STEP_DONE;
}

/* Whether the object has "ph" among the members before its first array: it is then an event, not a
 * whole trace. Leaves @scanner where it could tell. */
static gboolean
looks_like_event (LsJsonScanner *scanner)
{
  LsJsonValue key;
  LsJsonValue value;

  scanner->at++;
  for (gboolean is_first = TRUE;
       ls_json_next_member (scanner, is_first, &key) == LS_JSON_NEXT_FOUND; is_first = FALSE)
    {
      if (LS_JSON_EQUALS (&key, "ph"))
        return TRUE;
      if (ls_json_peek (scanner) == '[' || !ls_json_scan_value (scanner, &value))
        break;
    }
  return FALSE;
}

static Step
step_between_documents (Reader *self, LsJsonScanner *scanner)
{
  const char *first = scanner->at;

  if (*first == '[' || (*first == '{' && looks_like_event (scanner)))
    {
      scanner->at = first + (*first == '[');
      self->has_event_list = TRUE;
      self->state = IN_EVENTS;
      return STEP_DONE;
    }
  if (*first != '{' || (scanner->at == scanner->end && !self->window.has_ended))
    return STEP_FAILED;
  scanner->at = first + 1;
  self->has_open_object = TRUE;
  self->state = IN_OBJECT;
  return STEP_DONE;
}

static Step
step_in_damage (Reader *self, LsJsonScanner *scanner)
{
  const char *first = scanner->at;
  LsChromeEvent event;

  if (*first != '{')
    {
      const char *brace = memchr (first, '{', (gsize) (scanner->end - first));

      scanner->at = brace ? brace : scanner->end;
      return STEP_DONE;
    }
  if (!ls_chrome_event_scan (scanner, &event) || event.phase.length == 0)
    return STEP_FAILED;
  add_event (self, &event, first);
  self->has_event_list = TRUE;
  self->state = IN_EVENTS;
  return STEP_DONE;
}

static inline Step
step (Reader *self, LsJsonScanner *scanner)
{
  switch (self->state)
    {
    case IN_EVENTS:
      return step_in_events (self, scanner);
    case IN_OBJECT:
      return step_in_object (self, scanner);
    case BETWEEN_DOCUMENTS:
      return step_between_documents (self, scanner);
    default:
      return step_in_damage (self, scanner);
    }
}

/* Even an item that the file's end cuts off is searched: it may have swallowed whole events. */
static void
skip_damage (Reader *self, const LsJsonScanner *stopped)
{
  if (stopped->at == stopped->end)
    self->is_cut = TRUE;
  else if (self->state != IN_DAMAGE)
    complain (self, LS_PROBLEM_DAMAGED_TEXT, stopped->at, NULL);
  self->state = IN_DAMAGE;
  self->rescanned_bytes += (guint64) (stopped->at - self->window.at);
  if (self->rescanned_bytes / MAX_RESCANS > ls_text_window_get_offset (&self->window, stopped->at)
      && stopped->at > self->window.at)
    self->window.at = stopped->at;
  else
    self->window.at++;
}

static gboolean
read_items (Reader *self, GError **error)
{
  LsTextWindow *window = &self->window;

  for (;;)
    {
      LsJsonScanner scanner = { window->at, window->end };

      /* Commas between items carry no meaning, so missing and extra ones do no harm. */
      while (ls_json_peek (&scanner) == ',')
        scanner.at++;
      window->at = scanner.at;
      if (self->state == IN_EVENTS && *scanner.at == '{' && ls_chrome_relay_take (self->relay))
        {
          if (!window->has_ended && !ls_text_window_extend (window, error))
            return FALSE;
        }
      else if (ls_chrome_relay_settle (self->relay))
        continue;
      else if (scanner.at < scanner.end && step (self, &scanner) == STEP_DONE)
        window->at = scanner.at;
      else if (scanner.at == scanner.end && !window->has_ended)
        {

          if (!ls_text_window_extend (window, error))
            return FALSE;
        }
      else if (window->at == window->end)
        return TRUE;
      else
        skip_damage (self, &scanner);
    }
}

static gboolean
read_document (Reader *self, LsImport *import, GError **error)
{
  gboolean is_whole;

  if (!ls_text_window_init (&self->window, import, error) || !read_items (self, error))
    return FALSE;
  is_whole = !self->is_cut && (!self->has_open_object || self->state == IN_DAMAGE);
  if (!self->has_event_list && is_whole)
    {
      g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                           _ ("The file looks like JSON, but has no “traceEvents”. Export it in "
                              "the Chrome Trace Event format."));
      return FALSE;
    }
  ls_import_note_end (import, is_whole, ls_text_window_get_line (&self->window, self->window.end));
  ls_chrome_tracks_finish (self->trace.tracks);
  return TRUE;
}

static gboolean
chrome_json_read (LsImport *import, GError **error)
{
  Reader reader = { .trace = { import->builder, ls_chrome_tracks_new (import->builder),
                               ls_chrome_labels_new (import->builder) } };
  gboolean is_read;

  reader.relay = ls_chrome_relay_new (&reader.trace, &reader.window);
  is_read = read_document (&reader, import, error);
  ls_chrome_relay_free (reader.relay);
  if (is_read && reader.trace.own != NULL)
    {
      import->capture = ls_own_trace_finish (reader.trace.own, import->builder, error);
      is_read = import->capture != NULL;
    }
  g_clear_pointer (&reader.trace.own, ls_own_trace_free);

  ls_text_window_clear (&reader.window);
  ls_chrome_labels_free (reader.trace.labels);
  ls_chrome_tracks_free (reader.trace.tracks);
  return is_read;
}

static LsProbe
chrome_json_probe (const char *head, gsize size)
{
  static const char space[] = " \t\r\n\xef\xbb\xbf"; /* and the byte order mark */
  const char *first = head + strspn (head, space);
  const char *second = *first ? first + 1 + strspn (first + 1, space) : first;
  gboolean has_events = memmem (head, size, "\"ph\"", 4) != NULL;

  if (*first == '{' && (has_events || strstr (head, "\"traceEvents\"") != NULL))
    return LS_PROBE_YES;
  if (*first == '[' && has_events)
    return LS_PROBE_YES;
  /* Long metadata may come first, an array may be empty, and the start may be lost. */
  if ((*first == '{' && *second == '"') || (*first == '[' && *second == ']')
      || (has_events && memmem (head, size, "\"ts\"", 4) != NULL))
    return LS_PROBE_MAYBE;
  return LS_PROBE_NO;
}

const LsImporter ls_importer_chrome_json = {
  .id = "chrome-json",
  .title = N_ ("Chrome trace JSON"),
  .probe = chrome_json_probe,
  .read = chrome_json_read,
};
