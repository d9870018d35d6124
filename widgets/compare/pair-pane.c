#include "widgets/compare/pair-pane.h"

typedef struct
{
  LsComparing *comparing;
} LsPairPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LsPairPane, ls_pair_pane, LS_TYPE_PANE)

static void
ls_pair_pane_finalize (GObject *object)
{
  g_object_unref (ls_pair_pane_get_comparing (LS_PAIR_PANE (object)));
  G_OBJECT_CLASS (ls_pair_pane_parent_class)->finalize (object);
}

static void
ls_pair_pane_class_init (LsPairPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_pair_pane_finalize;
}

static void
ls_pair_pane_init (LsPairPane *self)
{
}

LsPairPane *
ls_pair_pane_new (GType type, LsComparing *comparing)
{
  LsPairPane *self =
      LS_PAIR_PANE (ls_pane_new (type, ls_comparing_get_selection (comparing, LS_SIDE_A),
                                 ls_comparing_get_choices (comparing, LS_SIDE_A)));
  LsPairPanePrivate *priv = ls_pair_pane_get_instance_private (self);

  priv->comparing = g_object_ref (comparing);
  g_signal_connect_object (comparing, "changed", G_CALLBACK (ls_pane_invalidate), self,
                           G_CONNECT_SWAPPED);
  LS_PAIR_PANE_GET_CLASS (self)->set_up (self);
  return self;
}

LsComparing *
ls_pair_pane_get_comparing (LsPairPane *self)
{
  return ((LsPairPanePrivate *) ls_pair_pane_get_instance_private (self))->comparing;
}
