/* Sorted records in a temporary file. Each field takes as many bytes as the run's values for it
 * need, so that neither writing nor reading has a branch that depends on a value. */
#pragma once

#include <string.h>

#include "model/base/varint.h"
#include "model/builder/sorter.h"
#include "model/store/backing.h"

#define LS_RUN_FIELDS 8

typedef struct
{
  LsBacking *backing;
  guint8 *buffer;
  gboolean read_failed;
} LsRunFile;

/* The state of reading one back. */
typedef struct
{
  LsRecord head;  /* the latest record; at first the first, which the file lacks */
  guint64 offset; /* of what has not been loaded */
  guint64 n_unloaded;
  guint8 *buffer;
  const guint8 *at;
  guint32 n_loaded;
  guint8 widths[LS_RUN_FIELDS];
} LsRun;

LsRunFile ls_run_file_make (void);
void ls_run_file_clear (LsRunFile *self);

/* @count is at least 1. */
LsRun ls_run_write (LsRunFile *file, const LsRecord *records, gsize count);
void ls_run_clear (LsRun *self);

/* Loads about @size bytes. FALSE at the end of the run, and if the file has failed. */
gboolean ls_run_load (LsRun *self, LsRunFile *file, gsize size);

static inline guint64
ls_run_take_field (const guint8 **at, guint width)
{
  static const guint64 masks[] = { 0,          0xff,         0xffff,         0xffffff,
                                   0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff,
                                   G_MAXUINT64 };
  guint64 word;

  memcpy (&word, *at, sizeof word);
  *at += width;
  return GUINT64_FROM_LE (word) & masks[width];
}

/* Moves the head on, as ls_run_load() fails. */
static inline gboolean
ls_run_advance (LsRun *self, LsRunFile *file, gsize buffer_size)
{
  LsRecord *head = &self->head;
  guint64 fields[LS_RUN_FIELDS];
  const guint8 *at;

  if (self->n_loaded == 0 && !ls_run_load (self, file, buffer_size))
    return FALSE;
  at = self->at;
  for (guint i = 0; i < LS_RUN_FIELDS; i++)
    fields[i] = ls_run_take_field (&at, self->widths[i]);
  self->at = at;
  self->n_loaded--;
  head->key = (gint64) ((guint64) head->key + fields[0]);
  head->subkey = (gint64) ((guint64) head->subkey + (guint64) ls_unzigzag (fields[1]));
  head->value = fields[2];
  head->offset += (guint64) ls_unzigzag (fields[3]);
  head->label = (guint32) fields[4];
  head->args = (guint32) fields[5];
  head->extra = (guint32) fields[6];
  head->rank = (guint16) fields[7];
  head->flags = (guint16) (fields[7] >> 16);
  return TRUE;
}
