#include "model/base/wordings.h"

#include <string.h>

static locale_t
get_plain_locale (void)
{
  static locale_t plain;

  if (g_once_init_enter (&plain))
    g_once_init_leave (&plain, newlocale (LC_ALL_MASK, "C", NULL));
  return plain;
}

locale_t
ls_use_plain_locale (void)
{
  return uselocale (get_plain_locale ());
}

gboolean
ls_uses_plain_locale (void)
{
  return uselocale (NULL) == get_plain_locale ();
}

char *
ls_wordings_new (char *translated, char *plain)
{
  char *both = NULL;

  if (translated != NULL && plain != NULL)
    {
      both = g_malloc (strlen (translated) + 1 + strlen (plain) + 1);
      g_stpcpy (g_stpcpy (both, translated) + 1, plain);
    }
  g_free (translated);
  g_free (plain);
  return both;
}

gsize
ls_wordings_count_bytes (const char *wordings)
{
  return strlen (wordings) + 1 + strlen (ls_wordings_get_plain (wordings)) + 1;
}

const char *
ls_wordings_get_plain (const char *wordings)
{
  return wordings + strlen (wordings) + 1;
}

const char *
ls_wordings_get (const char *wordings)
{
  return wordings != NULL && ls_uses_plain_locale () ? ls_wordings_get_plain (wordings) : wordings;
}
