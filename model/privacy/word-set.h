/* Words to be found in text without regard to case: a trie of lower-case characters, so the cost of
 * a search does not grow with their number. Text is NUL-terminated and may be invalid UTF-8. */
#pragma once

#include <glib.h>

typedef struct _LsWordSet LsWordSet;

LsWordSet *ls_word_set_new (void);
void ls_word_set_free (LsWordSet *self);

/* A word that is there already keeps its value. @value is not NULL. */
void ls_word_set_add (LsWordSet *self, const char *word, gsize length, gpointer value);

/* The value of the first word of the set that stands in @text at or after *@start, with no letter
 * or digit joined to it; the longest, of several. Sets *@start and *@end. NULL if there is none. */
gpointer ls_word_set_find (const LsWordSet *self, const char *text, const char **start,
                           const char **end);
