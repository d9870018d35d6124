/* What an excerpt has beside its events and their tables: lanes, metadata, notes and the view. */
#include <math.h>
#include <string.h>

#include "model/builder/excerpt-private.h"
#include "model/store/surroundings.h"

/* The entries of a view that name no time, lane or row, and so hold for any part of the capture. */
static const char *const timeless_keys[] = { "pane",        "profile",  "merges-numbered",
                                             "own-modules", "overview", NULL };
static const char *const keys_with_bytes[] = { "layout", "range-lanes", NULL };

static char *
dup_text (const LsExcerpt *self, const char *text)
{
  return ls_anonymizer_dup_text (self->options->anonymizer, text);
}

/* A thread that is idle beside the busiest may be all that is left. */
static void
wake_if_all_idle (LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_THREAD
        && !ls_capture_get_lane (capture, i)->is_idle)
      return;
  for (guint i = 0; i < capture->lanes->len; i++)
    ((LsLane *) capture->lanes->pdata[i])->is_idle = FALSE;
}

void
ls_excerpt_copy_lanes (LsExcerpt *self)
{
  LsCapture *capture = self->capture;

  for (guint64 index = 0; ls_renumbering_seek (&self->groups, &index); index++)
    {
      const LsGroup *old = g_ptr_array_index (self->from->groups, index);
      LsGroup group = { old->kind, capture->groups->len, dup_text (self, old->id),
                        dup_text (self, old->name), dup_text (self, old->detail) };

      g_ptr_array_add (capture->groups, g_memdup2 (&group, sizeof group));
    }
  for (guint64 index = 0; ls_renumbering_seek (&self->lanes, &index); index++)
    {
      const LsLane *old = ls_capture_get_lane (self->from, (guint) index);
      LsLane *lane = ls_lane_new (
          old->kind, g_ptr_array_index (capture->groups,
                                        ls_renumbering_get (&self->groups, old->group->index)));

      lane->index = capture->lanes->len;
      lane->id = dup_text (self, old->id);
      lane->name = dup_text (self, old->name);
      lane->api = dup_text (self, old->api);
      lane->is_idle = old->is_idle;
      if (lane->kind == LS_LANE_COUNTER)
        lane->minimum = lane->maximum = NAN;
      g_ptr_array_add (capture->lanes, lane);
    }
  if (!ls_scope_is_everything (self->scope))
    wake_if_all_idle (capture);
}

/* For an index plus one. */
static gint64
renumber (const LsRenumbering *numbers, gint64 field)
{
  return field > 0 && ls_renumbering_has (numbers, (guint32) field - 1)
             ? ls_renumbering_get (numbers, (guint32) field - 1) + 1
             : 0;
}

/* A stream whose lane is left out stays, without a lane, so that the others keep their numbers. */
static void
copy_streams (LsExcerpt *self, const LsSurroundings *old, LsSurroundings *kept)
{
  const GArray *frames = old->facts[LS_FACTS_OF_FRAMES];

  for (guint i = 0; i < old->stream_names->len; i++)
    {
      LsStreamFacts stream = g_array_index (old->facts[LS_FACTS_OF_STREAMS], LsStreamFacts, i);

      stream.lane = renumber (&self->lanes, stream.lane);
      stream.name = ls_excerpt_add_string (self, old->stream_names->pdata[i]);
      g_array_append_val (kept->facts[LS_FACTS_OF_STREAMS], stream);
    }
  g_array_append_vals (kept->facts[LS_FACTS_OF_FRAMES], frames->data, frames->len);
}

void
ls_excerpt_copy_surroundings (LsExcerpt *self)
{
  const LsSurroundings *old = self->options->surroundings;
  LsSurroundings *kept;
  LsWholeFacts whole;

  if (old == NULL)
    return;
  kept = self->capture->surroundings = ls_surroundings_new ();
  whole = g_array_index (old->facts[LS_FACTS_OF_WHOLE], LsWholeFacts, 0);
  whole.program_group = renumber (&self->groups, whole.program_group);
  whole.main_thread = renumber (&self->lanes, whole.main_thread);
  g_array_append_val (kept->facts[LS_FACTS_OF_WHOLE], whole);
  for (guint64 index = 0; ls_renumbering_seek (&self->lanes, &index); index++)
    {
      LsLaneFacts lane = g_array_index (old->facts[LS_FACTS_OF_LANES], LsLaneFacts, index);

      lane.waker = ls_renumbering_get (&self->labels, (guint32) lane.waker);
      lane.next_submitter = renumber (&self->lanes, lane.next_submitter);
      g_array_append_val (kept->facts[LS_FACTS_OF_LANES], lane);
    }
  copy_streams (self, old, kept);
}

static void
copy_facts (LsExcerpt *self)
{
  g_autoptr (GArray) problems = ls_capture_dup_problems (self->from);

  for (guint i = 0; i < self->from->gpus->len; i++)
    {
      const LsGpu *gpu = &g_array_index (self->from->gpus, LsGpu, i);

      g_array_append_vals (self->capture->gpus,
                           &(LsGpu){ dup_text (self, gpu->name), gpu->is_used }, 1);
    }
  for (guint i = 0; i < self->from->properties->len; i++)
    {
      const LsProperty *old = &g_array_index (self->from->properties, LsProperty, i);

      g_array_append_vals (self->capture->properties,
                           &(LsProperty){ dup_text (self, old->key),
                                          ls_anonymizer_dup_value (self->options->anonymizer,
                                                                   old->key, old->value) },
                           1);
    }
  for (guint i = 0; i < problems->len; i++)
    {
      LsProblem problem = g_array_index (problems, LsProblem, i);
      g_autofree char *detail = dup_text (self, problem.detail);

      problem.detail = detail;
      ls_problems_add (self->capture->problems, &problem);
    }
}

static void
copy_notes (LsExcerpt *self)
{
  const GPtrArray *notes = self->options->notes ? self->options->notes : self->from->notes;
  LsRange range = self->scope->range;
  guint n_callouts = 0;

  for (guint i = 0; i < notes->len; i++)
    {
      LsNote note = *ls_notes_get (notes, i);
      guint32 row = note.kind == LS_NOTE_CALLOUT ? self->callout_rows[n_callouts++] : 1;
      g_autofree char *text = NULL;

      if (row == 0 || note.span.start_ns >= range.end_ns
          || ls_span_is_before (note.span.start_ns, note.span.end_ns, range.start_ns))
        continue;
      note.row = row - 1;
      note.span = (LsRange){ MAX (note.span.start_ns - range.start_ns, 0),
                             MIN (note.span.end_ns - range.start_ns, self->capture->duration_ns) };
      note.text = text = dup_text (self, note.text);
      ls_notes_add (self->capture->notes, &note);
    }
}

/* Floating, or NULL for what may hold text in a form that is not known here. */
static GVariant *
clean_entry (const LsExcerpt *self, const char *key, GVariant *value)
{
  GVariantBuilder list;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
    return g_variant_new_take_string (dup_text (self, g_variant_get_string (value, NULL)));
  if (!g_variant_is_of_type (value, G_VARIANT_TYPE_STRING_ARRAY))
    return strpbrk (g_variant_get_type_string (value),
                    g_strv_contains (keys_with_bytes, key) ? "sogv" : "sogvy")
               ? NULL
               : value;
  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (value, i);

      g_variant_builder_add_value (&list, clean_entry (self, key, item));
    }
  return g_variant_builder_end (&list);
}

static void
copy_view (LsExcerpt *self, GVariant *view)
{
  g_autoptr (GVariantDict) kept = g_variant_dict_new (NULL);
  gboolean is_everything = ls_scope_is_everything (self->scope);

  for (gsize i = 0; i < g_variant_n_children (view); i++)
    {
      g_autoptr (GVariant) value = NULL;
      g_autofree char *key = NULL;
      g_autofree char *clean_key = NULL;
      GVariant *clean;

      g_variant_get_child (view, i, "{sv}", &key, &value);
      if (!is_everything && !g_strv_contains (timeless_keys, key))
        continue;
      clean_key = dup_text (self, key);
      clean = self->options->anonymizer ? clean_entry (self, key, value) : value;
      if (clean != NULL)
        g_variant_dict_insert_value (kept, clean_key, clean);
    }
  self->capture->view = g_variant_ref_sink (g_variant_dict_end (kept));
}

void
ls_excerpt_copy_metadata (LsExcerpt *self)
{
  GVariant *view = self->options->view ? self->options->view : self->from->view;

  copy_facts (self);
  copy_notes (self);
  if (view != NULL)
    copy_view (self, view);
}
