/* What the folded parts of the Record dialog say of the choices in them. All is plain text. */
#pragma once

#include <gio/gio.h>

char *ls_record_choices_dup_surroundings (GSettings *choices);
char *ls_record_choices_dup_collection (GSettings *choices);
char *ls_record_choices_dup_timing (GSettings *choices);
char *ls_record_choices_dup_flight (GSettings *choices);
