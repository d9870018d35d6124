#include "model/analysis/waits/wait-objects.h"

#include <math.h>

#include "model/base/json-scan.h"
#include "model/store/args-reader.h"
#include "model/store/recorded.h"

#define PAGE_BUDGET_BYTES ((gsize) 16 << 20)
#define TEXT_CHUNK_BYTES 4096
#define NS_PER_MS 1e6

struct _LsWaitObjects
{
  const LsCapture *capture;
  LsArgsReader *reader; /* NULL until it is needed */
  GStringChunk *texts;
};

LsWaitObjects *
ls_wait_objects_new (const LsCapture *capture)
{
  LsWaitObjects self = { capture, NULL, g_string_chunk_new (TEXT_CHUNK_BYTES) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_wait_objects_free (LsWaitObjects *self)
{
  g_clear_pointer (&self->reader, ls_args_reader_free);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static const char *
keep_text (LsWaitObjects *self, const LsJsonValue *value)
{
  g_autofree char *text = ls_json_dup_text (value);

  return g_string_chunk_insert_const (self->texts, text);
}

static gint64
parse_timeout (const LsJsonValue *value)
{
  double timeout_ns =
      value->type == LS_JSON_WORD ? g_ascii_strtod (value->text, NULL) * NS_PER_MS : 0;

  return timeout_ns > 0 && timeout_ns < (double) LS_DURATION_MAX ? llround (timeout_ns) : 0;
}

LsWaitObject
ls_wait_objects_read (LsWaitObjects *self, guint32 args)
{
  LsWaitObject object = { 0 };
  const char *json;

  if (self->reader == NULL)
    self->reader = ls_args_reader_new (self->capture, PAGE_BUDGET_BYTES);
  json = ls_args_reader_get (self->reader, args);
  if (json == NULL || *json != '{')
    return object;
  for (LsJsonIter iter =
           ls_json_iterate (&(LsJsonValue){ json, (guint32) strlen (json), LS_JSON_OBJECT });
       ls_json_iter_next (&iter);)
    if (LS_JSON_EQUALS (&iter.key, LS_WAIT_KEY_SYSTEM_CALL))
      object.system_call = keep_text (self, &iter.value);
    else if (LS_JSON_EQUALS (&iter.key, LS_WAIT_KEY_OBJECT))
      object.name = keep_text (self, &iter.value);
    else if (LS_JSON_EQUALS (&iter.key, LS_WAIT_KEY_TIMEOUT_MS))
      object.timeout_ns = parse_timeout (&iter.value);
  return object;
}
