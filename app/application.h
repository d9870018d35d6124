#pragma once

#include <adwaita.h>

#include "app/capture-page.h"

#define LS_TYPE_APPLICATION (ls_application_get_type ())
G_DECLARE_FINAL_TYPE (LsApplication, ls_application, LS, APPLICATION, AdwApplication)

LsApplication *ls_application_new (GApplicationFlags flags);
/* Also waits for cancelled jobs to stop, as exit() takes apart the libraries that they use. */
int ls_application_run (LsApplication *self, int argc, char **argv);
