#pragma once

#include "model/privacy/anonymizer.h"
#include "model/privacy/vocabulary.h"

/* As ls_key_get_role(), but quicker for keys that repeat. @key may be NULL. */
LsKeyRole ls_anonymizer_get_role (LsAnonymizer *self, const char *key);

/* Learns from @text, which is NUL-terminated at @length. If there is an @out and something to
 * remove, appends what is left and returns TRUE. @key, or NULL, is what @role was judged by. */
gboolean ls_anonymizer_clean (LsAnonymizer *self, const char *key, LsKeyRole role, const char *text,
                              gsize length, GString *out);

/* The same for the keys and values of @json, which is padded. What is no JSON is taken as text. */
gboolean ls_anonymizer_clean_json (LsAnonymizer *self, LsKeyRole role, const char *json,
                                   gsize length, GString *out);
