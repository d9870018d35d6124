#include "model/analysis/waits/places.h"

#include <string.h>

#include "model/analysis/modules.h"
#include "model/analysis/profile/numbered.h"
#include "model/base/text.h"
#include "model/store/recorded.h"

#define MAX_NAME_CHARACTERS 48

struct _LsPlaces
{
  const LsCapture *capture;
  GArray *places;
  LsInterner *keys; /* of the places from 1 on */
  LsInterner *names;
  guint32 *label_names; /* plus one; 0 until it is known */
  guint8 *label_kinds;  /* likewise */
  guint32 *stack_places;
};

gboolean
ls_call_kind_is_wait (LsCallKind kind)
{
  return kind == LS_CALL_ACQUIRE || kind == LS_CALL_GPU_WAIT || kind == LS_CALL_SLEEP
         || kind == LS_CALL_LOCK || kind == LS_CALL_POLL || kind == LS_CALL_IO;
}

gboolean
ls_call_kind_waits_for_gpu (LsCallKind kind)
{
  return kind >= LS_CALL_PRESENT && kind <= LS_CALL_SUBMIT && kind != LS_CALL_COMPILE;
}

LsPlaces *
ls_places_new (const LsCapture *capture)
{
  LsPlaces *self = g_new (LsPlaces, 1);

  *self = (LsPlaces){ capture,
                      g_array_new (FALSE, TRUE, sizeof (LsPlace)),
                      ls_interner_new (),
                      ls_interner_new (),
                      g_new0 (guint32, capture->labels->len),
                      g_new0 (guint8, capture->labels->len),
                      g_new0 (guint32, capture->stacks->len) };
  g_array_set_size (self->places, 1);
  return self;
}

void
ls_places_free (LsPlaces *self)
{
  g_array_unref (self->places);
  ls_interner_free (self->keys);
  ls_interner_free (self->names);
  g_free (self->label_names);
  g_free (self->label_kinds);
  g_free (self->stack_places);
  g_free (self);
}

const LsPlace *
ls_places_get (const LsPlaces *self, guint32 place)
{
  return &g_array_index (self->places, LsPlace, place);
}

LsCallKind
ls_places_get_label_kind (LsPlaces *self, guint32 label)
{
  if (self->label_kinds[label] == 0)
    self->label_kinds[label] =
        (guint8) (ls_call_kind_of_name (ls_capture_get_name (self->capture, label)) + 1);
  return self->label_kinds[label] - 1;
}

/* A last word of digits, as in "Draw 1042", would make a row of every frame. */
static gsize
measure_stem (const char *name)
{
  const char *space = strrchr (name, ' ');

  if (space != NULL && space[1] != '\0' && space[1 + strspn (space + 1, "0123456789")] == '\0')
    return (gsize) (space + 1 - name);
  return ls_name_measure_stem (name);
}

static guint32
find_name (LsPlaces *self, guint32 label, gboolean is_slice)
{
  if (self->label_names[label] == 0)
    {
      const char *name = ls_capture_get_name (self->capture, label);
      gsize stem = is_slice ? measure_stem (name) : 0;
      g_autofree char *merged = stem > 0 ? g_strdup_printf ("%.*sN", (int) stem, name) : NULL;

      name = merged ? merged : name;
      self->label_names[label] = ls_interner_add (self->names, name, strlen (name)) + 1;
    }
  return self->label_names[label] - 1;
}

/* Every stack of a switch ends in these. */
static gboolean
is_scheduler (const char *name)
{
  return g_str_has_prefix (name, "schedule") || g_str_has_prefix (name, "__schedule")
         || g_str_has_prefix (name, "perf_") || g_str_has_prefix (name, "__perf_")
         || g_str_has_prefix (name, "__traceiter") || g_str_has_prefix (name, "trace_")
         || strstr (name, "_switch") != NULL;
}

static gboolean
takes_lock (const char *lower_name)
{
  return strstr (lower_name, "contention") || strstr (lower_name, "mutex")
         || strstr (lower_name, "rwlock") || strstr (lower_name, "srwlock")
         || strstr (lower_name, "rwsem") || strstr (lower_name, "criticalsection")
         || strstr (lower_name, "lll_lock");
}

/* What a loop calls back is work, and lies in another module. */
static gboolean
runs_event_loop (const LsPlaces *self, const LsPlace *place, const char *lower_name)
{
  static const char *const starts[] = { "g_main_",         "qeventdispatcher", "sdl_waitevent",
                                        "glfwwaitevents",  "uv_run",           "ev_run",
                                        "event_base_loop", "sd_event_",        "wl_event_loop",
                                        "xtappnextevent" };
  const LsPlace *caller = ls_places_get (self, place->caller);
  const char *module = ls_capture_get_category (self->capture, place->label);

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (lower_name, starts[i]))
      return TRUE;
  return caller->is_in_event_loop
         && (ls_module_is_kernel (module) || g_str_has_prefix (module, "libc.")
             || g_str_equal (module, ls_capture_get_category (self->capture, caller->label)));
}

/* The call is the outermost one that is known to block. Without one it is the innermost slice or
 * function outside the kernel; of the kernel's functions, the one that called the scheduler. */
static void
describe (LsPlaces *self, LsPlace *place, guint32 id)
{
  const LsPlace *caller = ls_places_get (self, place->caller);
  const LsPlace *call = ls_places_get (self, caller->call);
  g_autofree char *lower_name = g_ascii_strdown (place->name, -1);
  LsCallKind kind = ls_places_get_label_kind (self, place->label);

  place->says_wait = ls_call_kind_is_wait (kind) || strstr (lower_name, "wait")
                     || strstr (lower_name, "sleep") || strstr (lower_name, "poll");
  place->says_idle = caller->says_idle
                     || (place->is_slice && strstr (lower_name, "idle") && kind == LS_CALL_OTHER);
  place->is_in_kernel =
      !place->is_slice
      && ls_module_is_kernel (ls_capture_get_category (self->capture, place->label));
  place->is_in_event_loop = runs_event_loop (self, place, lower_name);
  place->kind = caller->kind;
  place->is_contended = caller->is_contended;
  place->call = caller->call;
  if (caller->kind != LS_CALL_OTHER)
    return;
  place->kind = kind;
  place->is_contended |= takes_lock (lower_name);
  if (caller->call == 0 || !place->is_in_kernel
      || ((call->is_in_kernel || call->is_slice || kind != LS_CALL_OTHER)
          && !is_scheduler (place->name)))
    place->call = id;
}

guint32
ls_places_add (LsPlaces *self, guint32 caller, guint32 label)
{
  gboolean is_slice = ls_capture_get_label (self->capture, label)->kind != LS_LABEL_FUNCTION;
  guint32 key[] = { caller, find_name (self, label, is_slice) };
  guint32 id = ls_interner_add (self->keys, key, sizeof key) + 1;

  if (id == self->places->len)
    {
      LsPlace place = { caller, ls_interner_get (self->names, key[1]), label, is_slice };

      describe (self, &place, id);
      g_array_append_val (self->places, place);
    }
  return id;
}

guint32
ls_places_add_stack (LsPlaces *self, guint32 stack)
{
  g_autoptr (GArray) unknown = NULL;
  guint32 place;

  if (stack == 0 || self->stack_places[stack] != 0)
    return self->stack_places[stack];
  unknown = g_array_new (FALSE, FALSE, sizeof stack);
  for (; stack != 0 && self->stack_places[stack] == 0;
       stack = ls_capture_get_stack (self->capture, stack)->caller)
    g_array_append_val (unknown, stack);
  place = self->stack_places[stack];
  for (guint i = unknown->len; i-- > 0;)
    {
      stack = g_array_index (unknown, guint32, i);
      place = self->stack_places[stack] =
          ls_places_add (self, place, ls_capture_get_stack (self->capture, stack)->function);
    }
  return place;
}

guint32
ls_places_add_stack_in_call (LsPlaces *self, guint32 stack, guint32 label)
{
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_inside = G_MAXUINT;
  guint32 callers = 0;
  guint32 place;

  for (const LsStack *frame; stack != 0; stack = frame->caller)
    {
      frame = ls_capture_get_stack (self->capture, stack);
      if (!g_str_has_prefix (ls_capture_get_category (self->capture, frame->function),
                             LS_OWN_LIBRARY_PREFIX))
        g_array_append_val (functions, frame->function);
      else
        {
          n_inside = functions->len;
          callers = frame->caller;
        }
    }
  place = ls_places_add (self, ls_places_add_stack (self, callers), label);
  for (guint i = MIN (n_inside, functions->len); i-- > 0;)
    place = ls_places_add (self, place, g_array_index (functions, guint32, i));
  return place;
}

const char *
ls_places_get_call (const LsPlaces *self, guint32 place)
{
  return ls_places_get (self, ls_places_get (self, place)->call)->name;
}

char *
ls_places_dup_callers (const LsPlaces *self, guint32 place, guint max_names)
{
  guint32 id = ls_places_get (self, ls_places_get (self, place)->call)->caller;
  GString *text = id != 0 ? g_string_new (NULL) : NULL;

  for (guint i = 0; id != 0 && i < max_names; i++, id = ls_places_get (self, id)->caller)
    {
      g_autofree char *name =
          ls_text_dup_line (ls_places_get (self, id)->name, MAX_NAME_CHARACTERS);

      g_string_append (g_string_append (text, i > 0 ? " ← " : ""), name);
    }
  if (id != 0)
    g_string_append (text, " ← …");
  return text ? g_string_free (text, FALSE) : NULL;
}
