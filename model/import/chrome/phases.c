#include "model/import/chrome/phases.h"

#include <math.h>
#include <xxhash.h>

#include "model/base/decimal.h"

#define MICROSECOND_DIGITS 3

/* Keys are 64-bit hashes of an id's parts. The seed keeps the kinds of id apart. */
enum
{
  SEED_CORRELATION = 1,
  SEED_FLOW,
  SEED_BOUND_FLOW,
  SEED_ASYNC,
  SEED_LEGACY_ASYNC
};

static inline guint64
mix (guint64 key, const LsJsonValue *part)
{
  return XXH3_64bits_withSeed (part->text, part->length, key);
}

guint64
ls_chrome_hash_correlation (const LsJsonValue *correlation)
{
  return mix (SEED_CORRELATION, correlation) | 1;
}

static guint64
mix_id (guint64 key, const LsChromeEvent *event, gboolean is_local_by_default)
{
  LsJsonValue local = ls_json_lookup (&event->scoped_id, "local");
  LsJsonValue global = ls_json_lookup (&event->scoped_id, "global");

  key = mix (mix (key, &event->category), &event->id_scope);
  if (global.type != LS_JSON_ABSENT)
    return mix (key, &global);
  if (local.type != LS_JSON_ABSENT)
    return mix (mix (key, &event->pid), &local);
  return mix (is_local_by_default ? mix (key, &event->pid) : key, &event->id);
}

static inline gboolean
is_missing (const LsJsonValue *value)
{
  return value->type == LS_JSON_ABSENT || LS_JSON_EQUALS (value, "null");
}

static inline gboolean
parse_microseconds (const LsJsonValue *value, LsDecimal *nanoseconds)
{
  return value->type != LS_JSON_ABSENT
         && ls_decimal_parse (value->text, value->length, MICROSECOND_DIGITS, nanoseconds);
}

static inline gboolean
is_valid_time (gint64 time_ns)
{
  return time_ns >= LS_TIME_MIN && time_ns <= LS_TIME_MAX;
}

static inline LsChromePlace
describe (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *occurrence)
{
  LsChromeMeaning meaning = ls_chrome_labels_get (self->labels, event);

  occurrence->label = meaning.label;
  if (event->args.type == LS_JSON_OBJECT)
    occurrence->args = ls_builder_add_args (self->builder, event->args.text, event->args.length);
  if (event->correlation.type != LS_JSON_ABSENT)
    occurrence->correlation = ls_chrome_hash_correlation (&event->correlation);
  return meaning.place;
}

static inline LsTrack *
get_track (LsChromeTrace *self, const LsChromeEvent *event, LsChromePlace place)
{
  if (place == LS_CHROME_ON_THREAD)
    return ls_chrome_tracks_get_thread (self->tracks, event);
  if (place == LS_CHROME_ON_GPU)
    return ls_chrome_thread_get_track (self->tracks,
                                       ls_chrome_tracks_find_thread (self->tracks, event), TRUE);
  return ls_chrome_tracks_get_named (self->tracks, event, LS_LANE_THREAD, "Totals");
}

/* The newer kind of flow, which slices carry themselves. */
static void
add_bound_flow (LsChromeTrace *self, const LsChromeEvent *event, LsTrack *track,
                const LsOccurrence *start)
{
  gboolean flows_in = LS_JSON_EQUALS (&event->flow_in, "true");
  gboolean flows_out = LS_JSON_EQUALS (&event->flow_out, "true");
  LsFlowPoint point = { .key = mix (SEED_BOUND_FLOW, &event->bind_id),
                        .role = flows_out ? LS_FLOW_START : LS_FLOW_FINISH,
                        .time_ns = start->time_ns,
                        .label = start->label,
                        .offset = start->offset };

  if (flows_in && flows_out)
    point.role = LS_FLOW_STEP;
  if (flows_in || flows_out)
    ls_builder_add_flow_point (self->builder, track, &point);
}

static inline LsTrack *
start_slice (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *start)
{
  LsTrack *track = get_track (self, event, describe (self, event, start));

  if (event->bind_id.type != LS_JSON_ABSENT)
    add_bound_flow (self, event, track, start);
  return track;
}

static inline LsChromeOutcome
add_complete (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *start,
              LsDecimal exact_start)
{
  LsDecimal duration;
  gint64 end_ns;

  if (is_missing (&event->duration))
    {
      ls_builder_add_unclosed_slice (self->builder, start_slice (self, event, start), start);
      return LS_CHROME_TAKEN;
    }
  if (!parse_microseconds (&event->duration, &duration))
    return LS_CHROME_INVALID;
  /* Rounding the sum, not the parts, keeps a child inside its parent. */
  end_ns = ls_decimal_round (ls_decimal_add (exact_start, duration));
  if (!is_valid_time (end_ns))
    return LS_CHROME_INVALID;
  ls_builder_add_slice (self->builder, start_slice (self, event, start), start, end_ns);
  return LS_CHROME_TAKEN;
}

static void
add_begin (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *start)
{
  LsTrack *track = start_slice (self, event, start);

  ls_chrome_tracks_find_thread (self->tracks, event)->begun = track;
  ls_builder_begin_slice (self->builder, track, start);
}

static void
add_end (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *end)
{
  LsChromePlace place = describe (self, event, end);
  /* An end need not repeat the category that tells a GPU job from a thread's slice. */
  LsTrack *track = event->category.length == 0
                       ? ls_chrome_tracks_find_thread (self->tracks, event)->begun
                       : NULL;

  ls_builder_end_slice (self->builder, track ? track : get_track (self, event, place), end);
}

static void
add_instant (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *instant)
{
  LsChromePlace place = describe (self, event, instant);
  LsTrack *track;

  if (LS_JSON_EQUALS (&event->instant_scope, "g"))
    track = ls_chrome_tracks_get_global_marks (self->tracks);
  else if (LS_JSON_EQUALS (&event->instant_scope, "p"))
    track = ls_chrome_tracks_get_named (self->tracks, event, LS_LANE_MARKS, NULL);
  else
    track = get_track (self, event, place);
  ls_builder_add_instant (self->builder, track, instant);
}

static LsTrack *
get_async_track (LsChromeTrace *self, const LsChromeEvent *event)
{
  g_autofree char *category = ls_json_dup_text (&event->category);

  return ls_chrome_tracks_get_named (self->tracks, event, LS_LANE_ASYNC, category);
}

static void
add_async (LsChromeTrace *self, const LsChromeEvent *event, LsOccurrence *occurrence, char phase)
{
  guint64 key = mix_id (phase == 'S' || phase == 'F' ? SEED_LEGACY_ASYNC : SEED_ASYNC, event, TRUE);

  describe (self, event, occurrence);
  if (phase == 'b' || phase == 'S')
    ls_builder_begin_async (self->builder, get_async_track (self, event), key, occurrence);
  else if (phase == 'e' || phase == 'F')
    ls_builder_end_async (self->builder, key, occurrence);
  else
    ls_builder_add_instant (self->builder, get_async_track (self, event), occurrence);
}

static void
add_flow (LsChromeTrace *self, const LsChromeEvent *event, const LsOccurrence *occurrence,
          LsFlowRole role)
{
  LsFlowPoint point = {
    .key = mix_id (mix (SEED_FLOW, &event->name), event, FALSE),
    .role = role,
    .time_ns = occurrence->time_ns,
    .joins_next = role == LS_FLOW_FINISH && !LS_JSON_EQUALS (&event->binding_point, "e"),
    .offset = occurrence->offset,
  };

  ls_builder_add_flow_point (self->builder, ls_chrome_tracks_get_thread (self->tracks, event),
                             &point);
}

/* Quoted numbers count as numbers. NaN for anything else. */
static double
parse_value (const LsJsonValue *value)
{
  char *end = NULL;
  double number = g_ascii_strtod (value->text, &end);

  if (LS_JSON_EQUALS (value, "true") || LS_JSON_EQUALS (value, "false"))
    return LS_JSON_EQUALS (value, "true");
  return value->length > 0 && end == value->text + value->length ? number : NAN;
}

/* Each argument is a series of its own. */
static void
add_counter (LsChromeTrace *self, const LsChromeEvent *event, const LsOccurrence *point)
{
  g_autofree char *name = ls_json_dup_text (&event->name);
  g_autofree char *id = ls_json_dup_text (&event->id);

  for (LsJsonIter iter = ls_json_iterate (&event->args); ls_json_iter_next (&iter);)
    {
      g_autofree char *series = ls_json_dup_text (&iter.key);
      g_autoptr (GString) title = g_string_new (name);

      if (!g_str_equal (series, "value") && !g_str_equal (series, title->str))
        g_string_append_printf (title, "%s%s", title->len > 0 ? " " : "", series);
      if (id != NULL)
        g_string_append_printf (title, " [%s]", id);
      ls_builder_add_value (
          self->builder,
          ls_chrome_tracks_get_named (self->tracks, event, LS_LANE_COUNTER, title->str), point,
          parse_value (&iter.value));
    }
}

static inline LsChromeOutcome
add_timed (LsChromeTrace *self, const LsChromeEvent *event, char phase, LsOccurrence *occurrence)
{
  if (phase == 'B')
    add_begin (self, event, occurrence);
  else if (phase == 'E')
    add_end (self, event, occurrence);
  else if (phase == 's' || phase == 't' || phase == 'f')
    add_flow (self, event, occurrence,
              phase == 's'   ? LS_FLOW_START
              : phase == 't' ? LS_FLOW_STEP
                             : LS_FLOW_FINISH);
  else if (phase == 'C' && event->args.type == LS_JSON_OBJECT)
    add_counter (self, event, occurrence);
  else if (strchr ("bneSTpF", phase) != NULL)
    add_async (self, event, occurrence, phase);
  /* Besides instants: marks, samples, objects, memory dumps, clock syncs, contexts, and counters
   * without values. */
  else if (strchr ("iIRPNODvVc()C", phase) != NULL)
    add_instant (self, event, occurrence);
  else
    return LS_CHROME_UNKNOWN_PHASE;
  return LS_CHROME_TAKEN;
}

static void
take_directory (LsChromeTrace *self, const LsJsonValue *directory)
{
  self->has_other_directory = self->own != NULL;
  if (self->own == NULL)
    self->own = ls_own_trace_new (directory);
}

LsChromeOutcome
ls_chrome_trace_add_event (LsChromeTrace *self, const LsChromeEvent *event, guint64 offset)
{
  LsOccurrence occurrence = { .offset = offset };
  LsDecimal time;

  if (event->is_empty)
    return LS_CHROME_TAKEN;
  if (event->phase.length != 1)
    return event->phase.length == 0 ? LS_CHROME_INVALID : LS_CHROME_UNKNOWN_PHASE;
  if (event->own.type == LS_JSON_ARRAY && self->own != NULL && !self->has_other_directory)
    return ls_own_trace_add_event (self->own, event) ? LS_CHROME_TAKEN : LS_CHROME_INVALID;
  if (*event->phase.text == 'M')
    {
      if (event->own.type == LS_JSON_OBJECT)
        take_directory (self, &event->own);
      ls_chrome_tracks_add_metadata (self->tracks, event);
      return LS_CHROME_TAKEN;
    }
  if (!parse_microseconds (&event->time, &time) || !is_valid_time (ls_decimal_round (time)))
    return LS_CHROME_INVALID;
  occurrence.time_ns = ls_decimal_round (time);
  if (*event->phase.text == 'X')
    return add_complete (self, event, &occurrence, time);
  return add_timed (self, event, *event->phase.text, &occurrence);
}

void
ls_chrome_trace_complain (LsChromeTrace *self, const LsChromeEvent *event, LsChromeOutcome outcome,
                          guint64 offset, guint64 line)
{
  gboolean is_invalid = outcome == LS_CHROME_INVALID;
  g_autofree char *detail = ls_json_dup_text (is_invalid ? &event->name : &event->phase);

  ls_builder_add_problem (
      self->builder, &(LsProblem){ is_invalid ? LS_PROBLEM_INVALID_EVENT : LS_PROBLEM_UNKNOWN_EVENT,
                                   1, offset, line, detail });
}
