/* Finds what is private in a text by its form alone. One pass looks for the characters that such
 * forms turn on, and a rule for each then looks a bounded way to either side. */
#pragma once

#include "model/privacy/anonymizer.h"
#include "model/privacy/vocabulary.h"

/* No name of a user or host is longer. */
#define LS_MAX_NAME_BYTES 255

typedef struct
{
  LsPrivateKind kind;
  const char *start;
  const char *end;
  const char *key; /* of a value: where its variable's name starts, which ends at @key_end */
  const char *key_end;
} LsSpot;

typedef struct
{
  const char *text; /* NUL-terminated */
  LsKeyRole role;
  GArray *spots;         /* LsSpot, in no order; they may overlap */
  const char *value_end; /* of the latest variable */
} LsSpotting;

void ls_spotting_run (LsSpotting *self);

/* For the rules. A user or host that cannot be a name is left out. */
void ls_spotting_add (LsSpotting *self, LsPrivateKind kind, const char *start, const char *end);

/* Whether @word, in any letter case, comes right before @at. */
gboolean ls_spotting_is_after (const LsSpotting *self, const char *at, const char *word);

/* Past the slashes at @at, be they forward, backward, doubled or written as in a URL. */
const char *ls_skip_separator (const char *at);

const char *ls_skip_host (const char *at);

/* The rules, by where @at is: on a separator, a tilde and an equals sign. */
void ls_spot_home (LsSpotting *self, const char *at);
void ls_spot_tilde (LsSpotting *self, const char *at);
void ls_spot_assignment (LsSpotting *self, const char *at);
