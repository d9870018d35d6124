#include "app/application.h"

#include <glib/gi18n.h>

#include "app/about.h"
#include "app/preferences.h"
#include "app/settings.h"
#include "app/window.h"
#include "config.h"
#include "widgets/job.h"

struct _LsApplication
{
  AdwApplication parent_instance;
  GSettings *settings;
};

#define COMPARE_HINT "compare"
#define USAGE_STATUS 2
#define GO_ON (-1)
/* A job may hang in a read from a dead server. None that writes a file is left by then. */
#define EXIT_PATIENCE_MS 5000

G_DEFINE_FINAL_TYPE (LsApplication, ls_application, ADW_TYPE_APPLICATION)

static LsWindow *
present_window (LsApplication *self)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (self));

  if (window == NULL)
    window = GTK_WINDOW (ls_window_new (GTK_APPLICATION (self), self->settings));
  gtk_window_present (window);
  return LS_WINDOW (window);
}

static void
ls_application_activate (GApplication *application)
{
  present_window (LS_APPLICATION (application));
}

static void
ls_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  LsWindow *window = present_window (LS_APPLICATION (application));

  if (g_str_equal (hint, COMPARE_HINT) && n_files == LS_N_SIDES)
    ls_window_compare (window, files[LS_SIDE_A], files[LS_SIDE_B]);
  else
    for (int i = 0; i < n_files; i++)
      ls_window_open (window, files[i]);
}

static void
open_demo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) demo = g_file_new_for_uri ("resource://" RESOURCE_PATH "/demo.lanes");

  ls_window_open (present_window (self), demo);
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ls_preferences_show (gtk_application_get_active_window (self), LS_APPLICATION (self)->settings);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ls_about_show (gtk_application_get_active_window (self));
}

/* Closing the windows, unlike g_application_quit(), lets a save that is under way finish. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  g_list_foreach (windows, (GFunc) (GCallback) gtk_window_close, NULL);
}

static void
apply_style (GSettings *settings)
{
  g_autofree char *style = g_settings_get_string (settings, "style");
  AdwColorScheme scheme =
      g_str_equal (style, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK : ADW_COLOR_SCHEME_FORCE_LIGHT;

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "system") ? ADW_COLOR_SCHEME_DEFAULT
                                                                    : scheme);
}

static void
add_accelerators (GtkApplication *application)
{
  static const struct
  {
    const char *action;
    const char *keys[4];
  } accelerators[] = {
    { "app.preferences", { "<Control>comma" } },
    { "app.quit", { "<Control>q" } },
    { "win.open", { "<Control>o" } },
    { "win.record", { "<Control>r" } },
    { "win.stop-recording", { "<Control><Shift>r" } },
    { "win.save-recording", { "<Control><Shift>n" } },
    { "win.compare", { "<Control>d" } },
    { "win.add-capture", { "<Control><Shift>o" } },
    { "win.save", { "<Control>s" } },
    { "win.save-as", { "<Control><Shift>s" } },
    { "win.share", { "<Control><Shift>e" } },
    { "win.copy-image", { "<Control><Shift>c" } },
    { "win.close-tab", { "<Control>w" } },
    { "win.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
    { "win.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
    { "win.go-back", { "<Alt>Left", "Back" } },
    { "win.go-forward", { "<Alt>Right", "Forward" } },
    { "win.find-lane", { "<Control>p" } },
    { "win.fit-all", { "<Control>0", "<Control>KP_0" } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (application, accelerators[i].action,
                                           accelerators[i].keys);
}

static void
ls_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "open-demo", open_demo },
                                          { "preferences", show_preferences },
                                          { "about", show_about },
                                          { "quit", quit } };
  static const char *const settings_actions[] = { "style", "source-folder", "hide-unmatched-lanes",
                                                  "anonymize" };
  LsApplication *self = LS_APPLICATION (application);

  G_APPLICATION_CLASS (ls_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (APP_ID);

  self->settings = ls_settings_new ();
  g_signal_connect (self->settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (self->settings);
  for (gsize i = 0; i < G_N_ELEMENTS (settings_actions); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (self->settings, settings_actions[i]);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_accelerators (GTK_APPLICATION (self));
}

/* GApplication would open the files without the hint, which carries the wish over to a Lanescope
 * that is already running. So they are taken out of its hands. */
static int
open_files (GApplication *application, const char *const *paths, gboolean compares)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  for (; paths != NULL && *paths != NULL; paths++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (*paths));
  if (compares && files->len != LS_N_SIDES)
    {
      g_printerr ("%s\n", _ ("--compare takes two files, as in: lanescope --compare BEFORE AFTER"));
      return USAGE_STATUS;
    }
  if (files->len == 0)
    return GO_ON;
  if (!g_application_register (application, NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }
  g_application_open (application, (GFile **) files->pdata, (int) files->len,
                      compares ? COMPARE_HINT : "");
  return GO_ON;
}

static int
ls_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autofree const char **paths = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      puts ("lanescope " PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }
  if (g_variant_dict_contains (options, "demo") && g_application_register (application, NULL, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (application), "open-demo", NULL);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths);
  return open_files (application, paths, g_variant_dict_contains (options, "compare"));
}

static void
ls_application_finalize (GObject *object)
{
  g_clear_object (&LS_APPLICATION (object)->settings);
  G_OBJECT_CLASS (ls_application_parent_class)->finalize (object);
}

static void
ls_application_class_init (LsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  g_set_application_name (_ ("Lanescope"));
  G_OBJECT_CLASS (klass)->finalize = ls_application_finalize;
  application_class->startup = ls_application_startup;
  application_class->activate = ls_application_activate;
  application_class->open = ls_application_open;
  application_class->handle_local_options = ls_application_handle_local_options;
}

static void
ls_application_init (LsApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_add_main_option (application, G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
                                 "", _ ("[FILE…]"));
  g_application_add_main_option (application, "compare", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Compare the two files, A and B"), NULL);
  g_application_add_main_option (application, "demo", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Open the demo capture"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

LsApplication *
ls_application_new (GApplicationFlags flags)
{
  return g_object_new (LS_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       flags | G_APPLICATION_HANDLES_OPEN, NULL);
}

int
ls_application_run (LsApplication *self, int argc, char **argv)
{
  int status = g_application_run (G_APPLICATION (self), argc, argv);

  ls_job_wait_for_all (EXIT_PATIENCE_MS);
  return status;
}
