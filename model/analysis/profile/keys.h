/* Small numbers for the functions and groups of a profile, and their names. Equal profiles give
 * equal keys. Slices of one name are one function, whatever their category. */
#pragma once

#include "model/analysis/profile/profile.h"

#define LS_NO_KEY G_MAXUINT32

/* What samples are grouped in by category. */
typedef enum
{
  LS_CODE_OWN,
  LS_CODE_LIBRARY,
  LS_CODE_KERNEL,
  LS_CODE_UNKNOWN,
  LS_N_CODE_KINDS,
} LsCodeKind;

/* Every key of a function or group is below this. */
guint32 ls_profile_count_keys (const LsProfile *self);

/* The function that takes the time which no own function caused. */
static inline guint32
ls_profile_get_foreign_key (const LsProfile *self)
{
  return ls_profile_count_keys (self) - 1;
}

/* The names of the programs among @modules, an array of LsModule: the user's own code at first. */
GStrv ls_modules_dup_programs (const GArray *modules);
LsCodeKind ls_profile_classify_module (const LsProfile *self, const char *module);
/* For each lane, the key of its group when grouping by thread, or slices by module. */
guint32 *ls_profile_dup_lane_groups (const LsProfile *self);

/* These two live as long as the capture. Only samples have modules; for slices it is NULL. */
const char *ls_profile_get_function_name (const LsProfile *self, guint32 key);
const char *ls_profile_get_function_module (const LsProfile *self, guint32 key);
/* The label of a sampled function, else 0. */
guint32 ls_profile_get_function_label (const LsProfile *self, guint32 key);
char *ls_profile_dup_group_name (const LsProfile *self, guint32 key);

/* A filter expression for the function or group; NULL where there is none. */
char *ls_profile_dup_function_term (const LsProfile *self, guint32 key);
char *ls_profile_dup_group_term (const LsProfile *self, guint32 key);
