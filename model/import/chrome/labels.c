#include "model/import/chrome/labels.h"

#define SHORT_KEY_BYTES 256

/* Kineto's categories, old and new. Chrome's "gpu" is not here: it is work on the CPU. */
static const char *const job_categories[] = { "kernel", "gpu_memcpy", "gpu_memset", "Kernel",
                                              "Memcpy", "Memset",     NULL };
static const char *const gpu_annotation_categories[] = { "gpu_user_annotation", "cuda_sync",
                                                         "cuda_event", "cuda_profiler_range",
                                                         NULL };

/* Where the name and category alone do not tell, the rest of the event does. */
typedef enum
{
  HINT_NONE,
  HINT_CLANG_TOTAL,
  HINT_PROFILER_SPAN,
  HINT_RUNTIME_CALL,
} Hint;

struct _LsChromeLabels
{
  LsBuilder *builder;
  LsInterner *keys;
  GArray *meanings;
  GString *key; /* scratch space */
  GString *name;
  GString *category;
};

LsChromeLabels *
ls_chrome_labels_new (LsBuilder *builder)
{
  LsChromeLabels *self = g_new (LsChromeLabels, 1);

  *self = (LsChromeLabels){
    .builder = builder,
    .keys = ls_interner_new (),
    .meanings = g_array_new (FALSE, FALSE, sizeof (LsChromeMeaning)),
    .key = g_string_sized_new (SHORT_KEY_BYTES),
    .name = g_string_new (NULL),
    .category = g_string_new (NULL),
  };
  return self;
}

void
ls_chrome_labels_free (LsChromeLabels *self)
{
  ls_interner_free (self->keys);
  g_array_unref (self->meanings);
  g_string_free (self->key, TRUE);
  g_string_free (self->name, TRUE);
  g_string_free (self->category, TRUE);
  g_free (self);
}

static inline gboolean
starts_with (const LsJsonValue *value, const char *prefix)
{
  return value->length >= strlen (prefix) && memcmp (value->text, prefix, strlen (prefix)) == 0;
}

static inline gboolean
has_argument (const LsChromeEvent *event, const char *key)
{
  return ls_json_lookup (&event->args, key).type != LS_JSON_ABSENT;
}

static inline Hint
find_hint (const LsChromeEvent *event)
{
  if (starts_with (&event->name, "Total ") && has_argument (event, "avg ms"))
    return HINT_CLANG_TOTAL;
  if (LS_JSON_EQUALS (&event->category, "Trace")
      && (has_argument (event, "Op count") || starts_with (&event->name, "PyTorch Profiler")
          || LS_JSON_EQUALS (&event->pid, "Spans") || LS_JSON_EQUALS (&event->pid, "Traces")))
    return HINT_PROFILER_SPAN;
  /* Kineto's old name for cuda_runtime is a word that any program might use. */
  if (LS_JSON_EQUALS (&event->category, "Runtime") && event->correlation.type != LS_JSON_ABSENT)
    return HINT_RUNTIME_CALL;
  return HINT_NONE;
}

static LsChromeMeaning
interpret (LsChromeLabels *self, const LsChromeEvent *event, Hint hint)
{
  LsChromePlace place = hint == HINT_CLANG_TOTAL ? LS_CHROME_IN_TOTALS : LS_CHROME_ON_THREAD;
  LsLabelKind kind = LS_LABEL_SLICE;

  ls_json_decode (&event->name, self->name);
  ls_json_decode (&event->category, self->category);
  if (hint != HINT_NONE)
    kind = hint == HINT_RUNTIME_CALL ? LS_LABEL_API_CALL : LS_LABEL_ANNOTATION;
  else if (g_strv_contains (job_categories, self->category->str))
    {
      kind = LS_LABEL_GPU_JOB;
      place = LS_CHROME_ON_GPU;
    }
  else if (g_strv_contains (gpu_annotation_categories, self->category->str))
    {
      kind = LS_LABEL_ANNOTATION;
      place = LS_CHROME_ON_GPU;
    }
  return (LsChromeMeaning){ ls_builder_add_label (self->builder, self->name, self->category, kind),
                            place };
}

static inline char *
append (char *out, const LsJsonValue *value, char terminator)
{
  if (value->length > 0)
    memcpy (out, value->text, value->length);
  out[value->length] = terminator;
  return out + value->length + 1;
}

LsChromeMeaning
ls_chrome_labels_get (LsChromeLabels *self, const LsChromeEvent *event)
{
  gsize key_size = (gsize) event->name.length + event->category.length + 2;
  Hint hint = ls_chrome_label_may_have_hint (&event->name, &event->category) ? find_hint (event)
                                                                             : HINT_NONE;
  guint32 index;

  if (key_size >= self->key->allocated_len)
    g_string_set_size (self->key, key_size);
  append (append (self->key->str, &event->name, '\0'), &event->category, (char) hint);
  index = ls_interner_add (self->keys, self->key->str, key_size);
  if (index == self->meanings->len)
    {
      LsChromeMeaning meaning = interpret (self, event, hint);

      g_array_append_val (self->meanings, meaning);
    }
  return g_array_index (self->meanings, LsChromeMeaning, index);
}
