#include "app/cli/profile-options.h"

#include <glib/gi18n.h>

#include "model/analysis/modules.h"
#include "model/analysis/profile/keys.h"
#include "model/analysis/samples.h"
#include "model/base/messages.h"

#define SOURCES "cpu|api|gpu|samples"
#define STACK_MODES "all|mine|mine+1"

static guint source = LS_N_SOURCES; /* until one is chosen */
static guint stack_mode = LS_STACKS_ALL;
static gboolean merges_numbered;
static char *event_name;
static char **added_modules;

gboolean
ls_parse_choice (const char *option, const char *value, const char *choices, guint *index,
                 GError **error)
{
  g_auto (GStrv) names = g_strsplit (choices, "|", 0);
  g_autofree char *list = g_strjoinv (", ", names);

  for (*index = 0; names[*index] != NULL; ++*index)
    if (g_str_equal (value, names[*index]))
      return TRUE;
  return ls_fail_usage (error, _ ("%s takes one of %s, not “%s”."), option, list, value);
}

static gboolean
parse_source (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, SOURCES, &source, error);
}

static gboolean
parse_stack_mode (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, STACK_MODES, &stack_mode, error);
}

const GOptionEntry ls_profile_entries[] = {
  { "source", 0, 0, G_OPTION_ARG_CALLBACK, parse_source,
    N_ ("Slices on threads, API calls alone, GPU work or samples; by default the first that the "
        "capture has"),
    SOURCES },
  { "event", 0, 0, G_OPTION_ARG_STRING, &event_name,
    N_ ("The sampled event to rank by; by default the most frequent"), N_ ("NAME") },
  { "stacks", 0, 0, G_OPTION_ARG_CALLBACK, parse_stack_mode,
    N_ ("Charge a library’s time to itself, to the own function that called it, or to the first "
        "library function called"),
    STACK_MODES },
  { "mine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &added_modules,
    N_ ("A module that is own code, besides the program’s executable; may be repeated"),
    N_ ("MODULE") },
  { "merge-numbered", 0, 0, G_OPTION_ARG_NONE, &merges_numbered,
    N_ ("Count names such as Step#1 and Step#2 as one") },
  { 0 },
};

gboolean
ls_find_sampled_event (const LsCapture *capture, const char *name, guint32 *label, GError **error)
{
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_autoptr (GString) known = g_string_new (NULL);

  *label = 0;
  for (guint i = 0; i < events->len; i++)
    {
      *label = g_array_index (events, LsSampledEvent, i).label;
      if (name == NULL || g_str_equal (name, ls_capture_get_name (capture, *label)))
        return TRUE;
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "",
                              ls_capture_get_name (capture, *label));
    }
  return events->len == 0
         || ls_fail_usage (error, _ ("The capture has no samples of “%s”. It has: %s."), name,
                           known->str);
}

static gboolean
has_module (const GArray *modules, const char *name)
{
  for (guint i = 0; i < modules->len; i++)
    if (g_str_equal (g_array_index (modules, LsModule, i).name, name))
      return TRUE;
  return FALSE;
}

GStrv
ls_dup_own_modules (const LsCapture *capture, char **added, GError **error)
{
  g_autoptr (GArray) modules = ls_modules_list (capture);
  g_auto (GStrv) programs = ls_modules_dup_programs (modules);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_strv_builder_addv (names, (const char **) programs);
  for (char **name = added; name != NULL && *name != NULL; name++)
    {
      if (!has_module (modules, *name))
        {
          ls_fail_usage (error,
                         _ ("No stack has the module “%s”. “hotspots --group module” lists them."),
                         *name);
          return NULL;
        }
      g_strv_builder_add (names, *name);
    }
  return g_strv_builder_end (names);
}

LsProfile *
ls_request_new_profile (const LsRequest *request, const LsCapture *capture, LsGrouping grouping,
                        GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  LsProfileOptions options = { source, grouping, stack_mode, .merges_numbered = merges_numbered };
  g_auto (GStrv) own_modules = NULL;

  if (source == LS_N_SOURCES)
    options.source =
        event_name || added_modules ? LS_SOURCE_SAMPLES : ls_capture_choose_source (capture);
  if (options.source == LS_SOURCE_SAMPLES)
    {
      options.own_modules = own_modules = ls_dup_own_modules (capture, added_modules, error);
      if (own_modules == NULL
          || !ls_find_sampled_event (capture, event_name, &options.event, error))
        return NULL;
    }
  return ls_profile_new (&scope, &options);
}

void
ls_request_explain_profile (const LsRequest *request, const LsProfile *profile)
{
  const LsProfileOptions *options = &profile->options;

  if (!ls_capture_has_source (profile->scope.capture, options->source))
    ls_print_message (request->input_path, ls_hotspot_source_explain_absence (options->source));
  else if (options->stack_mode != LS_STACKS_ALL && options->own_modules != NULL
           && *options->own_modules == NULL)
    ls_print_message (request->input_path,
                      _ ("No module is known to be the program. Name one with --mine."));
}

gboolean
ls_profile_entries_name_source (void)
{
  return source != LS_N_SOURCES;
}
