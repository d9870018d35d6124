/* Puts together the arguments of one event, for formats that do not bring them as JSON. */
#pragma once

#include "model/builder/builder.h"

/* Empty and ready for the next event after each ls_arguments_store(). */
typedef GString LsArguments;

LsArguments *ls_arguments_new (void);
void ls_arguments_free (LsArguments *self);

/* Any bytes will do for keys and text. A @length of -1 reads up to the first zero byte. */
void ls_arguments_add_text (LsArguments *self, const char *key, const char *text, gssize length);
void ls_arguments_add_integer (LsArguments *self, const char *key, gint64 number);
void ls_arguments_add_hex (LsArguments *self, const char *key, guint64 number);
void ls_arguments_add_double (LsArguments *self, const char *key, double number);
/* Adds those of @other, as they are or as the members of an object. Nothing if it has none. */
void ls_arguments_add_all (LsArguments *self, const LsArguments *other);
void ls_arguments_add_object (LsArguments *self, const char *key, const LsArguments *other);

/* The number for LsOccurrence.args; 0 if nothing was added. */
guint32 ls_arguments_store (LsArguments *self, LsBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsArguments, ls_arguments_free)
