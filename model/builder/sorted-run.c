#include "model/builder/sorted-run.h"

#define WRITE_BYTES ((gsize) 256 << 10)
#define MIN_READ_BYTES ((gsize) 512)
#define MAX_READ_BYTES ((gsize) 64 << 10)
/* Fields are copied as whole words. */
#define MAX_RECORD_BYTES (LS_RUN_FIELDS * sizeof (guint64))

LsRunFile
ls_run_file_make (void)
{
  return (LsRunFile){ ls_backing_new (0) };
}

void
ls_run_file_clear (LsRunFile *self)
{
  g_clear_pointer (&self->backing, ls_backing_free);
  g_clear_pointer (&self->buffer, g_free);
}

/* @record follows another. */
static inline void
list_fields (const LsRecord *record, guint64 *fields)
{
  fields[0] = (guint64) record->key - (guint64) record[-1].key;
  fields[1] = ls_zigzag ((gint64) ((guint64) record->subkey - (guint64) record[-1].subkey));
  fields[2] = record->value;
  fields[3] = ls_zigzag ((gint64) (record->offset - record[-1].offset));
  fields[4] = record->label;
  fields[5] = record->args;
  fields[6] = record->extra;
  fields[7] = (guint64) record->flags << 16 | record->rank;
}

static void
measure_widths (const LsRecord *records, gsize count, guint8 *widths)
{
  guint64 bits[LS_RUN_FIELDS] = { 0 };

  for (const LsRecord *record = records + 1; record < records + count; record++)
    {
      guint64 fields[LS_RUN_FIELDS];

      list_fields (record, fields);
      for (guint i = 0; i < LS_RUN_FIELDS; i++)
        bits[i] |= fields[i];
    }
  for (guint i = 0; i < LS_RUN_FIELDS; i++)
    for (widths[i] = 0; bits[i] != 0; bits[i] >>= 8)
      widths[i]++;
}

LsRun
ls_run_write (LsRunFile *file, const LsRecord *records, gsize count)
{
  LsRun self = { records[0], ls_backing_get_size (file->backing), count - 1 };
  guint8 widths[LS_RUN_FIELDS];
  guint8 *out;

  if (file->buffer == NULL)
    file->buffer = g_malloc (WRITE_BYTES + 2 * MAX_RECORD_BYTES);
  out = file->buffer;
  measure_widths (records, count, widths);
  for (const LsRecord *record = records + 1; record < records + count; record++)
    {
      guint64 fields[LS_RUN_FIELDS];

      list_fields (record, fields);
      for (guint i = 0; i < LS_RUN_FIELDS; out += widths[i++])
        memcpy (out, &(guint64){ GUINT64_TO_LE (fields[i]) }, sizeof (guint64));
      if (record + 1 == records + count || (gsize) (out - file->buffer) > WRITE_BYTES)
        {
          ls_backing_append (file->backing, file->buffer, (gsize) (out - file->buffer));
          out = file->buffer;
        }
    }
  memcpy (self.widths, widths, sizeof widths);
  return self;
}

void
ls_run_clear (LsRun *self)
{
  g_clear_pointer (&self->buffer, g_free);
}

gboolean
ls_run_load (LsRun *self, LsRunFile *file, gsize size)
{
  gsize record_size = 0;

  ls_run_clear (self);
  for (guint i = 0; i < LS_RUN_FIELDS; i++)
    record_size += self->widths[i];
  if (self->n_unloaded == 0 || file->read_failed)
    return FALSE;
  self->n_loaded = (guint32) MIN (self->n_unloaded, CLAMP (size, MIN_READ_BYTES, MAX_READ_BYTES)
                                                        / MAX (record_size, 1));
  size = self->n_loaded * record_size;
  self->at = self->buffer = g_malloc (size + sizeof (guint64));
  memset (self->buffer + size, 0, sizeof (guint64));
  file->read_failed = !ls_backing_read (file->backing, self->offset, self->buffer, size);
  self->offset += size;
  self->n_unloaded -= self->n_loaded;
  return !file->read_failed;
}
