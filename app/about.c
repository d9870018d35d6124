/* The debug information is for the developers, and so is not translated. */
#include "app/about.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <sys/utsname.h>
#include <zstd.h>

#include "config.h"
#include "model/base/machine.h"
#include "model/base/text.h"

#define MAX_VALUE_CHARACTERS 160

static void
add (GString *text, const char *key, const char *value)
{
  g_autofree char *line =
      ls_text_dup_line (value && *value ? value : "unknown", MAX_VALUE_CHARACTERS);

  g_string_append_printf (text, "%s: %s\n", key, line);
}

static void
add_build (GString *text)
{
  static const char type[] =
#ifdef __OPTIMIZE__
      "optimized"
#else
      "debug"
#endif
#ifdef __SANITIZE_ADDRESS__
      ", sanitized"
#endif
#ifdef __clang__
      ", " __VERSION__;
#else
      ", GCC " __VERSION__;
#endif

  add (text, "Lanescope", PACKAGE_VERSION);
  add (text, "Build", type);
}

static void
add_libraries (GString *text)
{
  g_autofree char *gtk = g_strdup_printf ("%u.%u.%u", gtk_get_major_version (),
                                          gtk_get_minor_version (), gtk_get_micro_version ());
  g_autofree char *adwaita = g_strdup_printf ("%u.%u.%u", adw_get_major_version (),
                                              adw_get_minor_version (), adw_get_micro_version ());
  g_autofree char *glib =
      g_strdup_printf ("%u.%u.%u", glib_major_version, glib_minor_version, glib_micro_version);
  g_autofree char *gtk_built =
      g_strdup_printf ("%d.%d.%d", GTK_MAJOR_VERSION, GTK_MINOR_VERSION, GTK_MICRO_VERSION);
  g_autofree char *glib_built =
      g_strdup_printf ("%d.%d.%d", GLIB_MAJOR_VERSION, GLIB_MINOR_VERSION, GLIB_MICRO_VERSION);
  const char *const libraries[][3] = {
    { "GTK", gtk, gtk_built },
    { "libadwaita", adwaita, ADW_VERSION_S },
    { "GLib", glib, glib_built },
    { "Cairo", cairo_version_string (), CAIRO_VERSION_STRING },
    { "Pango", pango_version_string (), PANGO_VERSION_STRING },
    { "zstd", ZSTD_versionString (), ZSTD_VERSION_STRING },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (libraries); i++)
    g_string_append_printf (text, "%s: %s (built with %s)\n", libraries[i][0], libraries[i][1],
                            libraries[i][2]);
}

static void
add_machine (GString *text)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  g_autofree char *cpu = ls_machine_dup_cpu ("/");
  g_autofree char *cores = g_strdup_printf ("%u", g_get_num_processors ());
  g_auto (GStrv) gpus = ls_machine_dup_gpus ("/");
  struct utsname names;
  g_autofree char *kernel = uname (&names) == 0
                                ? g_strjoin (" ", names.sysname, names.release, names.machine, NULL)
                                : NULL;

  add (text, "OS", system);
  add (text, "Kernel", kernel);
  add (text, "CPU", cpu);
  add (text, "Logical cores", cores);
  for (guint i = 0; i < MAX (g_strv_length (gpus), 1); i++)
    add (text, "GPU", gpus[i]);
}

/* The display's own name is left out, as it may have a host's. */
static void
add_desktop (GString *text, GtkWindow *window)
{
  GskRenderer *renderer = window ? gtk_native_get_renderer (GTK_NATIVE (window)) : NULL;
  g_autofree char *scale =
      window ? g_strdup_printf ("%d", gtk_widget_get_scale_factor (GTK_WIDGET (window))) : NULL;

  add (text, "Desktop", g_getenv ("XDG_CURRENT_DESKTOP"));
  add (text, "Display backend", G_OBJECT_TYPE_NAME (gdk_display_get_default ()));
  add (text, "Renderer", renderer ? G_OBJECT_TYPE_NAME (renderer) : NULL);
  add (text, "Scale", scale);
  add (text, "Style",
       adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "dark" : "light");
  add (text, "Locale", setlocale (LC_MESSAGES, NULL));
}

void
ls_about_show (GtkWindow *parent)
{
  g_autoptr (GString) facts = g_string_new (NULL);

  add_build (facts);
  add_libraries (g_string_append_c (facts, '\n'));
  add_machine (g_string_append_c (facts, '\n'));
  add_desktop (g_string_append_c (facts, '\n'), parent);
  adw_show_about_window (parent, "application-name", _ ("Lanescope"), "application-icon", APP_ID,
                         "version", PACKAGE_VERSION, "comments",
                         _ ("See CPU threads, API calls and GPU work on one timeline."),
                         "license-type", GTK_LICENSE_MIT_X11, "debug-info", facts->str,
                         "debug-info-filename", "lanescope-debug-info.txt", NULL);
}
