#include "model/analysis/profile/profile.h"

LsProfile *
ls_profile_new (const LsScope *scope, const LsProfileOptions *options)
{
  LsProfile *self = g_atomic_rc_box_new (LsProfile);

  *self = (LsProfile){ ls_scope_copy (scope), *options };
  self->options.own_modules = g_strdupv (options->own_modules);
  return self;
}

LsProfile *
ls_profile_ref (LsProfile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_profile (gpointer data)
{
  LsProfile *self = data;

  ls_scope_clear (&self->scope);
  g_strfreev (self->options.own_modules);
}

void
ls_profile_unref (LsProfile *self)
{
  g_atomic_rc_box_release_full (self, clear_profile);
}
