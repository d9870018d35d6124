/* What is known of words and keys by their spelling. None of the text need be NUL-terminated. */
#pragma once

#include <glib.h>

/* What the key of a property, argument or option says of its value. */
typedef enum
{
  LS_KEY_PLAIN,
  LS_KEY_USER,
  LS_KEY_HOST,
  LS_KEY_COMMAND,
  LS_KEY_ENVIRONMENT, /* a block of variables */
  LS_KEY_VARIABLE,    /* one of them */
  LS_KEY_DROPPED,     /* nothing of it is kept */
} LsKeyRole;

LsKeyRole ls_key_get_role (const char *key, gsize length);

/* Whether it is a well-known environment variable, or has the prefix of a family of them. */
gboolean ls_key_is_variable (const char *key, gsize length);

/* Whether a variable of this name holds a password or the like. */
gboolean ls_key_is_secret (const char *key, gsize length);

/* Whether @word is among the words of @list, each of which has a space on either side. @list is in
 * lower case, and @word may be in any. */
gboolean ls_word_is_listed (const char *list, const char *word, gsize length);

/* Whether it is too short or too common in programs to give anyone away by standing alone. */
gboolean ls_word_is_ordinary (const char *word, gsize length);

/* FALSE for what is found under the key of a user or host but names none: "localhost", "0x1f00". */
gboolean ls_word_can_be_name (const char *word, gsize length);
