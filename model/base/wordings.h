/* Files and exports must be the same in every locale, though the window shows the same words
 * translated. Words that are made on request need only the plain locale. Those that are kept are
 * "wordings": the string for people, with the plain one behind its end. g_free() frees both. */
#pragma once

#include <glib.h>
#include <locale.h>

/* Gives this thread the C locale, and returns the one to go back to with uselocale(). */
locale_t ls_use_plain_locale (void);
gboolean ls_uses_plain_locale (void);

/* The wordings of an expression that makes a new string or NULL. It is evaluated twice,
 * so it needs strerror(): g_strerror() remembers its first answer. */
#define LS_WORDINGS_OF(expression)                                                                 \
  ({                                                                                               \
    char *translated_ = (expression);                                                              \
    locale_t previous_ = ls_use_plain_locale ();                                                   \
    char *plain_ = (expression);                                                                   \
    uselocale (previous_);                                                                         \
    ls_wordings_new (translated_, plain_);                                                         \
  })
/* The same for a format and its values. */
#define LS_WORDINGS(...) LS_WORDINGS_OF (g_strdup_printf (__VA_ARGS__))

/* Takes over both. NULL if they are. */
char *ls_wordings_new (char *translated, char *plain);
/* With the ends of both strings. */
gsize ls_wordings_count_bytes (const char *wordings);
const char *ls_wordings_get_plain (const char *wordings);
/* The one for this thread's locale. NULL for NULL. */
const char *ls_wordings_get (const char *wordings);
