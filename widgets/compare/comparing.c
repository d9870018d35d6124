#include "widgets/compare/comparing.h"

struct _LsComparing
{
  GObject parent_instance;
  LsSelection *selections[LS_N_SIDES];
  LsChoices *choices[LS_N_SIDES];
  LsCompareSource source;
  LsNorm norm;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsComparing, ls_comparing, G_TYPE_OBJECT)

static void
ls_comparing_finalize (GObject *object)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_object_unref (LS_COMPARING (object)->selections[side]);
      g_object_unref (LS_COMPARING (object)->choices[side]);
    }
  G_OBJECT_CLASS (ls_comparing_parent_class)->finalize (object);
}

static void
ls_comparing_class_init (LsComparingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_comparing_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_COMPARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
ls_comparing_init (LsComparing *self)
{
  self->source = LS_N_COMPARE_SOURCES;
  self->norm = LS_N_NORMS;
}

static void
emit_changed (LsComparing *self)
{
  g_signal_emit (self, changed_signal, 0);
}

LsComparing *
ls_comparing_new (const LsSurvey *a, const LsSurvey *b)
{
  LsComparing *self = g_object_new (LS_TYPE_COMPARING, NULL);

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsSurvey *survey = side == LS_SIDE_A ? a : b;

      self->selections[side] = ls_selection_new (survey->capture);
      self->choices[side] = ls_choices_new (survey);
      g_signal_connect_object (self->selections[side], "scope-changed", G_CALLBACK (emit_changed),
                               self, G_CONNECT_SWAPPED);
      g_signal_connect_object (self->selections[side], "frames-changed", G_CALLBACK (emit_changed),
                               self, G_CONNECT_SWAPPED);
    }
  return self;
}

LsSelection *
ls_comparing_get_selection (LsComparing *self, LsSide side)
{
  return self->selections[side];
}

LsChoices *
ls_comparing_get_choices (LsComparing *self, LsSide side)
{
  return self->choices[side];
}

LsCompareSource
ls_comparing_get_source (LsComparing *self)
{
  return self->source;
}

LsNorm
ls_comparing_get_norm (LsComparing *self)
{
  return self->norm;
}

void
ls_comparing_choose (LsComparing *self, LsCompareSource source, LsNorm norm)
{
  self->source = source;
  self->norm = norm;
  emit_changed (self);
}

LsPairWish *
ls_comparing_dup_wish (LsComparing *self)
{
  LsPairWish *wish = g_new (LsPairWish, 1);

  *wish = (LsPairWish){ .source = self->source, .norm = self->norm };
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      wish->scopes[side] = ls_selection_dup_scope (self->selections[side]);
      wish->frame_choices[side] = g_strdup (ls_selection_get_frame_choice (self->selections[side]));
    }
  return wish;
}
