/* Turns the choices of the Record dialog, which are the settings "record-*", into a command. */
#pragma once

#include <gio/gio.h>

/* The code of such an error is the field at fault. */
#define LS_RECORD_FIELD_ERROR (g_quark_from_static_string ("ls-record-field-error"))

typedef enum
{
  LS_FIELD_PROGRAM,
  LS_FIELD_ARGUMENTS,
  LS_FIELD_PROCESS,
  LS_FIELD_FOLDER,
  LS_FIELD_ENVIRONMENT,
  LS_FIELD_COLLECT,
  LS_FIELD_SLOW_FRAME,
  LS_FIELD_EXPERIMENT,
  LS_FIELD_DETAIL,
  LS_FIELD_OUTPUT,
  LS_N_RECORD_FIELDS,
} LsRecordField;

typedef struct
{
  char *name;       /* of the program, fit for a label */
  char **arguments; /* of "lanescope-cli record", but for the next two */
  char *output_path;
  GPtrArray *extra_options; /* for this run alone: an experiment, frames to detail, RenderDoc */
  gint64 delay_ns;
  gint64 duration_ns;
  gboolean is_flight;
  gboolean can_steer; /* the recorder's libraries are in the program */
  gboolean times_gpu;
} LsRecordRequest;

/* @pid and @process_name are those of the chosen process, or 0 and NULL. Makes the folder for the
 * capture, and chooses a name that is free in it. */
LsRecordRequest *ls_record_request_new (GSettings *choices, int pid, const char *process_name,
                                        GError **error);
/* The same for a capture of another name, with @option for the extra ones. */
LsRecordRequest *ls_record_request_repeat (const LsRecordRequest *self, const char *option,
                                           GError **error);
void ls_record_request_free (LsRecordRequest *self);

/* @experiment is a target of "win.run-experiment", and @detail_frames may be empty. */
gboolean ls_record_request_add_extras (LsRecordRequest *self, const char *experiment,
                                       const char *detail_frames, gboolean loads_renderdoc,
                                       GError **error);
gboolean ls_record_request_has_extra (const LsRecordRequest *self, const char *prefix);

/* All that follows "record". */
void ls_record_request_list_words (const LsRecordRequest *self, GStrvBuilder *words);

/* Whether the choices take and allow the part of LsCollect with that @bit. */
gboolean ls_record_choices_collect (GSettings *choices, guint bit);

/* Where captures go unless the user says otherwise. */
char *ls_record_dup_default_folder (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsRecordRequest, ls_record_request_free)
