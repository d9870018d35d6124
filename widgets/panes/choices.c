#include "widgets/panes/choices.h"

#include "model/analysis/samples.h"

struct _LsChoices
{
  GObject parent_instance;
  LsProfileOptions options;
  GArray *events;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsChoices, ls_choices, G_TYPE_OBJECT)

static void
ls_choices_finalize (GObject *object)
{
  LsChoices *self = LS_CHOICES (object);

  g_strfreev (self->options.own_modules);
  g_array_unref (self->events);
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
  self->options.source = ls_capture_choose_source (survey->capture);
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
ls_choices_get_events (LsChoices *self)
{
  return self->events;
}
