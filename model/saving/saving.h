/* Saves a capture, or a part of it, as a .lanes file or as Chrome JSON. */
#pragma once

#include "model/builder/excerpt.h"

#define LS_CHROME_JSON_SUFFIX ".json"

typedef enum
{
  LS_SAVE_NATIVE,
  LS_SAVE_CHROME_JSON,
} LsSaveFormat;

/* All but the scope may be NULL or 0. */
typedef struct
{
  LsScope scope;
  LsSaveFormat format;
  const GPtrArray *notes;   /* instead of the capture's own */
  GVariant *view;           /* likewise */
  LsAnonymizer *anonymizer; /* learns from the whole capture first */
  LsProgress *progress;
  GCancellable *cancellable;
} LsSaveOptions;

/* The capture that would be saved. */
LsCapture *ls_save_prepare (const LsSaveOptions *options, GError **error);

/* On failure or cancellation, whatever was at @path is untouched. */
gboolean ls_save (const LsSaveOptions *options, const char *path, GError **error);
