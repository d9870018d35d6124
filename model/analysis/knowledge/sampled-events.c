#include "model/analysis/knowledge/sampled-events.h"

#include <string.h>

#define MAX_NAME_BYTES 256

static const char *const spellings[LS_N_SAMPLED_KINDS] = {
  [LS_SAMPLED_CLOCK] = "|cpu-clock|task-clock|",
  [LS_SAMPLED_CYCLES] = "|cycles|cpu-cycles|cpu-clk-unhalted.thread|cpu-clk-unhalted.thread-p|"
                        "cpu-clk-unhalted.core|cpu-clk-unhalted.core-p|ls-not-halted-cyc|",
  [LS_SAMPLED_TICKS] = "||samples|cpu|ref-cycles|",
  [LS_SAMPLED_INSTRUCTIONS] = "|instructions|inst-retired|inst-retired.any|inst-retired.any-p|"
                              "inst-retired.prec-dist|ex-ret-instr|",
  [LS_SAMPLED_CACHE_MISSES] = "|cache-misses|longest-lat-cache.miss|",
  [LS_SAMPLED_CACHE_REFERENCES] = "|cache-references|longest-lat-cache.reference|",
  [LS_SAMPLED_LAST_LEVEL_LOAD_MISSES] =
      "|llc-load-misses|llc-misses|ll-cache-miss-rd|mem-load-retired.l3-miss|"
      "mem-load-uops-retired.l3-miss|mem-load-uops-retired.llc-miss|",
  [LS_SAMPLED_LAST_LEVEL_LOADS] = "|llc-loads|ll-cache-rd|",
  [LS_SAMPLED_FIRST_LEVEL_LOAD_MISSES] = "|l1-dcache-load-misses|l1-dcache-misses|l1d-cache-refill|"
                                         "mem-load-retired.l1-miss|mem-load-uops-retired.l1-miss|",
  [LS_SAMPLED_FIRST_LEVEL_LOADS] = "|l1-dcache-loads|l1d-cache|mem-inst-retired.all-loads|",
  [LS_SAMPLED_PAGE_FAULTS] = "|page-faults|faults|",
  [LS_SAMPLED_MINOR_FAULTS] = "|minor-faults|",
  [LS_SAMPLED_MAJOR_FAULTS] = "|major-faults|",
};

typedef enum
{
  USER_MODE = 1 << 0,
  KERNEL_MODE = 1 << 1
} Modes;

typedef struct
{
  LsSampledKind kind;
  Modes modes;
  guint unit; /* a hash of its name; 0 for all */
} Event;

static LsSampledKind
find_kind (const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, (gssize) strcspn (word, ","));
  g_autofree char *key = g_strconcat ("|", g_strdelimit (lower, "_", '-'), "|", NULL);
  for (LsSampledKind kind = LS_SAMPLED_CLOCK; kind < LS_N_SAMPLED_KINDS; kind++)
    if (strstr (spellings[kind], key) != NULL)
      return kind;
  return LS_SAMPLED_OTHER;
}

/* "EVENT:MODIFIERS", "EVENT/TERMS/MODIFIERS" or "UNIT/EVENT,TERMS/MODIFIERS". */
static Event
parse_event (const char *name)
{
  g_autofree char *text = g_strndup (name, MAX_NAME_BYTES);
  g_auto (GStrv) words = g_strsplit_set (text, "/:", -1);
  gboolean has_unit =
      words[0] != NULL && text[strlen (words[0])] == '/' && *words[1] != '\0'
      && (find_kind (words[0]) == LS_SAMPLED_OTHER || g_str_equal (words[0], "cpu"));
  Event event = { find_kind (words[0] ? words[has_unit] : ""), 0,
                  has_unit ? g_str_hash (words[0]) : 0 };

  for (guint i = has_unit + 1; i < g_strv_length (words); i++)
    if (strchr (words[i], '=') == NULL)
      event.modes |=
          (strchr (words[i], 'u') ? USER_MODE : 0) | (strchr (words[i], 'k') ? KERNEL_MODE : 0);
  if (event.modes == 0)
    event.modes = USER_MODE | KERNEL_MODE;
  return event;
}

LsSampledKind
ls_sampled_kind_of_name (const char *name)
{
  return parse_event (name).kind;
}

static gboolean
is_counted_already (const GArray *chosen, Event event)
{
  for (guint i = 0; i < chosen->len; i++)
    {
      const Event *other = &g_array_index (chosen, Event, i);
      if (other->kind == event.kind && (other->modes & event.modes)
          && (other->unit == event.unit || other->unit == 0 || event.unit == 0))
        return TRUE;
    }
  return FALSE;
}

LsSampledKinds
ls_sampled_kinds_sort_out (const LsCapture *capture, const GArray *events)
{
  LsSampledKinds self = { g_new0 (guint8, capture->labels->len) };
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (Event));
  for (guint i = 0; i < events->len; i++)
    {
      guint32 label = g_array_index (events, LsSampledEvent, i).label;
      Event event = parse_event (ls_capture_get_name (capture, label));
      if (event.kind == LS_SAMPLED_OTHER || is_counted_already (chosen, event))
        continue;
      g_array_append_val (chosen, event);
      self.kinds[label] = (guint8) event.kind;
      if (self.names[event.kind] == NULL)
        self.names[event.kind] = ls_capture_get_name (capture, label);
    }
  return self;
}

void
ls_sampled_kinds_clear (LsSampledKinds *self)
{
  g_clear_pointer (&self->kinds, g_free);
}

LsSampledKind
ls_sampled_kinds_find_time (const LsSampledKinds *self)
{
  for (LsSampledKind kind = LS_SAMPLED_CLOCK; kind <= LS_SAMPLED_TICKS; kind++)
    if (self->names[kind] != NULL)
      return kind;
  return LS_SAMPLED_OTHER;
}
