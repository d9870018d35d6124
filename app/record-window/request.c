#include "app/record-window/request.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/home-paths.h"
#include "app/record-window/steering-state.h"
#include "app/record/frame-ranges.h"
#include "model/base/text.h"
#include "model/store/native-file.h"

#define NS_PER_SECOND (1000 * LS_MILLISECOND_NS)
#define MAX_NAME_CHARACTERS 40
#define NEEDS_INJECTION (LS_COLLECT_CALLS | LS_COLLECT_GPU)
#define LAST_WORD "end"

static const char *const collect_ids[] = { LS_COLLECT_IDS };

static gboolean
fail (GError **error, LsRecordField field, const char *message)
{
  g_set_error_literal (error, LS_RECORD_FIELD_ERROR, (int) field, message);
  return FALSE;
}

static gboolean
fail_with_errno (GError **error, LsRecordField field)
{
  g_set_error (error, LS_RECORD_FIELD_ERROR, (int) field,
               field == LS_FIELD_OUTPUT ? _ ("Cannot save in this folder: %s.")
                                        : _ ("Cannot enter this folder: %s."),
               g_strerror (errno));
  return FALSE;
}

static void
add_option (GStrvBuilder *words, const char *option, const char *value)
{
  g_autofree char *word = g_strconcat (option, "=", value, NULL);

  g_strv_builder_add (words, word);
}

/* Returns the time, of which 0 is none. */
static gint64
add_time (GStrvBuilder *words, const char *option, GSettings *choices, const char *key,
          gint64 unit_ns)
{
  gint64 time_ns = g_settings_get_int (choices, key) * unit_ns;
  g_autofree char *value = g_strdup_printf ("%" G_GINT64_FORMAT "ms", time_ns / LS_MILLISECOND_NS);

  if (time_ns > 0)
    add_option (words, option, value);
  return time_ns;
}

static char *
dup_path (GSettings *choices, const char *key)
{
  g_autofree char *text = g_settings_get_string (choices, key);

  return ls_path_dup_expanded (g_strstrip (text));
}

/* With a shell's quoting, and nothing else of a shell. */
static char **
split_words (GSettings *choices, const char *key, LsRecordField field, GError **error)
{
  g_autofree char *text = g_settings_get_string (choices, key);
  /* If one more word does not come through, a comment has swallowed some of the user's. */
  g_autofree char *longer = g_strconcat (text, " " LAST_WORD, NULL);
  g_autoptr (GError) failure = NULL;
  g_auto (GStrv) words = NULL;
  int count;

  if (g_shell_parse_argv (longer, &count, &words, &failure)
      && g_str_equal (words[count - 1], LAST_WORD))
    {
      g_clear_pointer (&words[count - 1], g_free);
      return g_steal_pointer (&words);
    }
  fail (error, field,
        g_error_matches (failure, G_SHELL_ERROR, G_SHELL_ERROR_BAD_QUOTING)
            ? _ ("A quotation mark is not closed.")
            : _ ("Put quotation marks around a word that starts with # or ends with \\."));
  return NULL;
}

static gboolean
add_environment (GStrvBuilder *words, GSettings *choices, GError **error)
{
  g_auto (GStrv) variables =
      split_words (choices, "record-environment", LS_FIELD_ENVIRONMENT, error);

  for (char **variable = variables; variable != NULL && *variable != NULL; variable++)
    {
      if (**variable == '=' || strchr (*variable, '=') == NULL)
        return fail (error, LS_FIELD_ENVIRONMENT,
                     _ ("Write NAME=VALUE, with spaces between several, and quotation marks around "
                        "a value that has spaces."));
      add_option (words, "--env", *variable);
    }
  return variables != NULL;
}

static gboolean
add_folder (GStrvBuilder *words, GSettings *choices, const char *program, GError **error)
{
  g_autofree char *folder = dup_path (choices, "record-folder");
  g_autofree char *inside = g_build_filename (folder, ".", NULL);
  g_autofree char *own = g_path_get_dirname (program);

  if (*folder != '\0' && access (inside, X_OK) != 0)
    return fail_with_errno (error, LS_FIELD_FOLDER);
  if (*folder != '\0')
    add_option (words, "--folder", folder);
  /* Games look for their data there. */
  else if (g_path_is_absolute (program) && g_file_test (program, G_FILE_TEST_EXISTS))
    add_option (words, "--folder", own);
  return TRUE;
}

/* What follows "--". */
static char **
dup_command (GSettings *choices, GError **error)
{
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_autofree char *program = dup_path (choices, "record-program");
  g_autofree char *first_word = g_strndup (program, strcspn (program, " "));
  g_autofree char *found = g_find_program_in_path (first_word);
  g_auto (GStrv) arguments = NULL;

  if (*program == '\0')
    fail (error, LS_FIELD_PROGRAM, _ ("Type the name of a program, or choose its file."));
  else if (found != NULL && strchr (program, ' ') != NULL
           && !g_file_test (program, G_FILE_TEST_EXISTS))
    fail (error, LS_FIELD_PROGRAM, _ ("Name only the program here, and its arguments below."));
  else
    arguments = split_words (choices, "record-arguments", LS_FIELD_ARGUMENTS, error);
  if (arguments == NULL)
    return NULL;
  g_strv_builder_add (command, program);
  g_strv_builder_addv (command, (const char **) arguments);
  return g_strv_builder_end (command);
}

gboolean
ls_record_choices_collect (GSettings *choices, guint bit)
{
  g_autofree char *key = g_strconcat ("record-", collect_ids[bit], NULL);

  return g_settings_get_boolean (choices, key)
         && !(1U << bit & NEEDS_INJECTION && g_settings_get_boolean (choices, "record-attaches"));
}

/* Returns the LsCollect. */
static guint
add_collection (GStrvBuilder *words, GSettings *choices)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint collect = 0;

  for (guint bit = 0; bit < G_N_ELEMENTS (collect_ids); bit++)
    if (ls_record_choices_collect (choices, bit))
      {
        g_string_append_printf (list, "%s%s", collect ? "," : "", collect_ids[bit]);
        collect |= 1U << bit;
      }
  add_option (words, "--collect", list->str);
  return collect;
}

static gboolean
add_control (LsRecordRequest *self, GStrvBuilder *words, GSettings *choices, GError **error)
{
  guint collect = add_collection (words, choices);
  gint64 flight_ns;
  gint64 slow_ns;

  if (collect == 0)
    return fail (error, LS_FIELD_COLLECT, _ ("Choose something to collect."));
  self->can_steer = (collect & NEEDS_INJECTION) != 0;
  self->times_gpu = (collect & LS_COLLECT_GPU) != 0;
  self->delay_ns = add_time (words, "--delay", choices, "record-delay", NS_PER_SECOND);
  self->duration_ns = add_time (words, "--duration", choices, "record-duration", NS_PER_SECOND);
  self->is_flight = g_settings_get_boolean (choices, "record-flight");
  if (g_settings_get_boolean (choices, "record-keep-running"))
    g_strv_builder_add (words, "--keep-running");
  if (!self->is_flight)
    return TRUE;
  flight_ns = add_time (words, "--flight", choices, "record-flight-length", NS_PER_SECOND);
  if (g_settings_get_boolean (choices, "record-attaches"))
    return TRUE;
  slow_ns = add_time (words, "--slow-frame", choices, "record-slow-frame", LS_MILLISECOND_NS);
  if (slow_ns > 0 && !(collect & NEEDS_INJECTION))
    return fail (error, LS_FIELD_SLOW_FRAME, _ ("To see frames, collect API calls or GPU work."));
  return slow_ns < flight_ns
         || fail (error, LS_FIELD_SLOW_FRAME,
                  _ ("Such a frame would not fit in the seconds that are kept."));
}

char *
ls_record_dup_default_folder (void)
{
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);

  return g_build_filename (documents ? documents : g_get_home_dir (), "Lanescope", NULL);
}

static char *
dup_output_folder (GSettings *choices)
{
  g_autofree char *chosen = dup_path (choices, "record-output-folder");

  return *chosen ? g_canonicalize_filename (chosen, g_get_home_dir ())
                 : ls_record_dup_default_folder ();
}

static gboolean
choose_output (LsRecordRequest *self, const char *folder, GError **error)
{
  const char *name = self->name;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F-%H%M%S");
  g_autofree char *stem =
      g_strdelimit (g_strdup_printf ("%s-%s", name + strspn (name, "."), date), "/\\: ", '-');
  g_autofree char *path = g_strconcat (folder, "/", stem, LS_NATIVE_SUFFIX, NULL);

  if (g_mkdir_with_parents (folder, S_IRWXU) != 0 || access (folder, W_OK | X_OK) != 0)
    return fail_with_errno (error, LS_FIELD_OUTPUT);
  for (guint number = 2; g_file_test (path, G_FILE_TEST_EXISTS); number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s-%u%s", folder, stem, number, LS_NATIVE_SUFFIX);
    }
  self->output_path = g_steal_pointer (&path);
  return TRUE;
}

static gboolean
add_process (LsRecordRequest *self, GStrvBuilder *words, int pid, const char *name, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%d", pid);

  if (pid == 0)
    return fail (error, LS_FIELD_PROCESS, _ ("Choose a process."));
  self->name = ls_text_dup_line (name, MAX_NAME_CHARACTERS);
  add_option (words, "--pid", number);
  return TRUE;
}

LsRecordRequest *
ls_record_request_new (GSettings *choices, int pid, const char *process_name, GError **error)
{
  g_autoptr (LsRecordRequest) self = g_new0 (LsRecordRequest, 1);
  g_autofree char *folder = dup_output_folder (choices);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;
  g_autofree char *basename = NULL;

  self->extra_options = g_ptr_array_new_with_free_func (g_free);
  if (g_settings_get_boolean (choices, "record-attaches"))
    {
      if (!add_process (self, words, pid, process_name, error))
        return NULL;
    }
  else
    {
      command = dup_command (choices, error);
      if (command == NULL || !add_folder (words, choices, command[0], error)
          || !add_environment (words, choices, error))
        return NULL;
      basename = g_path_get_basename (command[0]);
      self->name = ls_text_dup_line (basename, MAX_NAME_CHARACTERS);
    }
  if (!add_control (self, words, choices, error) || !choose_output (self, folder, error))
    return NULL;
  if (command != NULL)
    {
      g_strv_builder_add (words, "--");
      g_strv_builder_addv (words, (const char **) command);
    }
  self->arguments = g_strv_builder_end (words);
  return g_steal_pointer (&self);
}

LsRecordRequest *
ls_record_request_repeat (const LsRecordRequest *self, const char *option, GError **error)
{
  g_autoptr (LsRecordRequest) copy = g_memdup2 (self, sizeof *self);
  g_autofree char *folder = g_path_get_dirname (self->output_path);

  copy->name = g_strdup (self->name);
  copy->arguments = g_strdupv (self->arguments);
  copy->output_path = NULL;
  copy->extra_options = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (copy->extra_options, g_strdup (option));
  return choose_output (copy, folder, error) ? g_steal_pointer (&copy) : NULL;
}

gboolean
ls_record_request_add_extras (LsRecordRequest *self, const char *experiment,
                              const char *detail_frames, gboolean loads_renderdoc, GError **error)
{
  LsFrameRange ranges[LS_MAX_FRAME_RANGES];

  if (g_str_equal (experiment, LS_DIAGNOSE_ID))
    g_ptr_array_add (self->extra_options, g_strdup ("--diagnose"));
  else if (!g_str_equal (experiment, "none"))
    g_ptr_array_add (self->extra_options, g_strconcat ("--experiment=", experiment, NULL));
  if (loads_renderdoc)
    g_ptr_array_add (self->extra_options, g_strdup ("--renderdoc"));
  if (self->extra_options->len > 0 && !self->can_steer)
    return fail (error, LS_FIELD_EXPERIMENT, _ ("To see frames, collect API calls or GPU work."));
  if (*detail_frames == '\0')
    return TRUE;
  if (!ls_frame_ranges_parse (detail_frames, ranges))
    return fail (error, LS_FIELD_DETAIL,
                 _ ("Write frames or ranges of them, counted from 1, as in 100-102,500."));
  g_ptr_array_add (self->extra_options, g_strconcat ("--detail-frames=", detail_frames, NULL));
  return self->times_gpu
         || fail (error, LS_FIELD_DETAIL, _ ("To measure draws, collect GPU work."));
}

gboolean
ls_record_request_has_extra (const LsRecordRequest *self, const char *prefix)
{
  for (guint i = 0; i < self->extra_options->len; i++)
    if (g_str_has_prefix (g_ptr_array_index (self->extra_options, i), prefix))
      return TRUE;
  return FALSE;
}

void
ls_record_request_list_words (const LsRecordRequest *self, GStrvBuilder *words)
{
  add_option (words, "--output", self->output_path);
  for (guint i = 0; i < self->extra_options->len; i++)
    g_strv_builder_add (words, g_ptr_array_index (self->extra_options, i));
  g_strv_builder_addv (words, (const char **) self->arguments);
}

void
ls_record_request_free (LsRecordRequest *self)
{
  g_free (self->name);
  g_strfreev (self->arguments);
  g_free (self->output_path);
  g_ptr_array_unref (self->extra_options);
  g_free (self);
}
