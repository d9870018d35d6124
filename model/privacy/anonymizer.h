/* Takes user names, home folders, host names and environment values out of text. Each distinct one
 * gets a placeholder of its own: "<user1>", "<host1>", "<value1>", and "~" or "~2" for a home. A
 * user or host that was met once is from then on also removed where it stands alone as a word,
 * unless it is an ordinary word. One thread at a time. */
#pragma once

#include "model/store/capture.h"

typedef enum
{
  LS_PRIVATE_USER,
  LS_PRIVATE_HOME,
  LS_PRIVATE_HOST,
  LS_PRIVATE_VALUE, /* of an environment variable */
  LS_N_PRIVATE_KINDS,
} LsPrivateKind;

typedef struct
{
  char *text; /* as it was first met; may be invalid UTF-8 */
  char *placeholder;
  guint64 count; /* of the places that it was removed from */
} LsRemoval;

typedef struct _LsAnonymizer LsAnonymizer;

LsAnonymizer *ls_anonymizer_new (void);
void ls_anonymizer_free (LsAnonymizer *self);

/* Finds the users and hosts in the capture's names, metadata and notes, and in a few megabytes of
 * its arguments. Keep it off the main thread. */
void ls_anonymizer_learn (LsAnonymizer *self, const LsCapture *capture, GCancellable *cancellable);

/* The same, from all of its arguments. */
void ls_anonymizer_learn_all (LsAnonymizer *self, const LsCapture *capture,
                              GCancellable *cancellable);

/* For text from elsewhere, such as the capture's path. @key may be NULL. */
void ls_anonymizer_learn_text (LsAnonymizer *self, const char *key, const char *text);

/* A plain copy if @self or @text is NULL. */
char *ls_anonymizer_dup_text (LsAnonymizer *self, const char *text);

/* The same for the value of a property or argument, whose @key may say that it is a host's name, a
 * command line or the like. */
char *ls_anonymizer_dup_value (LsAnonymizer *self, const char *key, const char *text);

/* Appends @json, which LS_JSON_PADDING zero bytes follow, to @out. What was JSON stays JSON. */
void ls_anonymizer_append_json (LsAnonymizer *self, const char *json, gsize length, GString *out);

/* The LsRemoval of one kind, in the order of their placeholders. */
const GPtrArray *ls_anonymizer_get_removals (const LsAnonymizer *self, LsPrivateKind kind);

/* One line on what has been removed so far, or NULL for nothing. It names what was removed, so it
 * is for the sender's eyes only. */
char *ls_anonymizer_dup_report (const LsAnonymizer *self);

/* The same at length: a line for each kind, and one for each of its first values. */
char *ls_anonymizer_dup_details (const LsAnonymizer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsAnonymizer, ls_anonymizer_free)
