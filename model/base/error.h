#pragma once

#include <gio/gio.h>

#define LS_ERROR (ls_error_quark ())

/* Messages give the cause and what to do. Whoever shows one adds the file's name. */
typedef enum
{
  LS_ERROR_EMPTY,
  LS_ERROR_UNKNOWN_FORMAT,
  LS_ERROR_DAMAGED,
  LS_ERROR_TOO_NEW,
  LS_ERROR_LIMIT,
  LS_ERROR_SYNTAX,
} LsError;

GQuark ls_error_quark (void);

/* Sets a G_IO_ERROR that reads "@action: reason. Advice.". Always returns FALSE. */
gboolean ls_error_from_errno (GError **error, int code, const char *action);
