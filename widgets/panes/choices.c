#include "widgets/panes/choices.h"

#include "model/analysis/profile/keys.h"
#include "model/analysis/samples.h"

struct _LsChoices
{
  GObject parent_instance;
  LsProfileOptions options;
  GArray *events;
  GArray *modules;
  gboolean is_capture_large;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsChoices, ls_choices, G_TYPE_OBJECT)

static void
ls_choices_finalize (GObject *object)
{
  LsChoices *self = LS_CHOICES (object);

  g_strfreev (self->options.own_modules);
  g_array_unref (self->events);
  g_array_unref (self->modules);
  G_OBJECT_CLASS (ls_choices_parent_class)->finalize (object);
}

static void
ls_choices_class_init (LsChoicesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_choices_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_CHOICES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
ls_choices_init (LsChoices *self)
{
}

LsChoices *
ls_choices_new (const LsSurvey *survey)
{
  LsChoices *self = g_object_new (LS_TYPE_CHOICES, NULL);

  self->events = g_array_ref (survey->sampled_events);
  self->modules = g_array_ref (survey->modules);
  self->options.source = ls_capture_choose_source (survey->capture);
  self->options.own_modules = ls_modules_dup_programs (survey->modules);
  self->is_capture_large = survey->is_large;
  /* Merged names cannot come from the stored totals. */
  self->options.merges_numbered = survey->has_numbered_names && !survey->is_large;
  if (self->events->len > 0)
    self->options.event = g_array_index (self->events, LsSampledEvent, 0).label;
  return self;
}

const LsProfileOptions *
ls_choices_get (LsChoices *self)
{
  return &self->options;
}

void
ls_choices_set (LsChoices *self, const LsProfileOptions *options)
{
  g_auto (GStrv) previous_modules = self->options.own_modules;

  self->options = *options;
  self->options.own_modules = g_strdupv (options->own_modules);
  g_signal_emit (self, changed_signal, 0);
}

GArray *
ls_choices_get_modules (LsChoices *self)
{
  return self->modules;
}

GArray *
ls_choices_get_events (LsChoices *self)
{
  return self->events;
}

gboolean
ls_choices_is_capture_large (LsChoices *self)
{
  return self->is_capture_large;
}

LsProfile *
ls_choices_new_profile (LsChoices *self, LsSelection *selection)
{
  g_auto (LsScope) scope = ls_selection_dup_scope (selection);

  return ls_profile_new (&scope, &self->options);
}

void
ls_choices_save (LsChoices *self, GVariantDict *state)
{
  const LsProfileOptions *options = &self->options;

  g_variant_dict_insert (state, "profile", "(uuuu)", options->source, options->grouping,
                         options->stack_mode, options->event);
  g_variant_dict_insert (state, "merges-numbered", "b", options->merges_numbered);
  if (options->own_modules != NULL)
    g_variant_dict_insert (state, "own-modules", "^as", options->own_modules);
}

void
ls_choices_restore (LsChoices *self, GVariantDict *state)
{
  LsProfileOptions options = self->options;
  g_auto (GStrv) own_modules = NULL;
  guint32 source;
  guint32 grouping;
  guint32 stack_mode;
  guint32 event;

  if (!g_variant_dict_lookup (state, "profile", "(uuuu)", &source, &grouping, &stack_mode, &event)
      || source >= LS_N_SOURCES || grouping >= LS_N_GROUPINGS || stack_mode >= LS_N_STACK_MODES
      || (source == LS_SOURCE_SAMPLES && self->events->len == 0))
    return;
  g_variant_dict_lookup (state, "merges-numbered", "b", &options.merges_numbered);
  options.source = source;
  options.grouping = grouping;
  options.stack_mode = stack_mode;
  for (guint i = 0; i < self->events->len; i++)
    if (g_array_index (self->events, LsSampledEvent, i).label == event)
      options.event = event;
  if (g_variant_dict_lookup (state, "own-modules", "^as", &own_modules))
    options.own_modules = own_modules;
  ls_choices_set (self, &options);
}
