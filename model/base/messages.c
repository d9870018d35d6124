#include "model/base/messages.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "config.h"
#include "model/base/text.h"

/* The build folder has the translations beside the program, and an installation may have moved. */
static char *
dup_translations_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : LOCALE_DIR);
  const char *const places[] = { "po", "../share/locale" };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *place = g_canonicalize_filename (places[i], folder);

      if (g_file_test (place, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&place);
    }
  return g_strdup (LOCALE_DIR);
}

void
ls_set_up_locale (void)
{
  g_autofree char *folder = dup_translations_folder ();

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
