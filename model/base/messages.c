#include "model/base/messages.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "config.h"
#include "folders-config.h"
#include "model/base/own-files.h"
#include "model/base/text.h"

void
ls_set_up_locale (void)
{
  g_autofree char *folder = ls_dup_own_folder ("po", LOCALE_FOLDER);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
ls_print_message (const char *path, const char *message)
{
  g_autofree char *text = path ? g_strconcat (path, ": ", message, NULL) : g_strdup (message);
  g_autofree char *line = ls_text_dup_line (text, 0);

  /* g_printerr() would turn every non-ASCII character into "?" in the C locale. */
  fprintf (stderr, "%s: %s\n", g_get_prgname (), line);
}
