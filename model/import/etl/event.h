/* One ETW event, whichever header it came with, and a cursor over its fields. A file does not
 * describe the fields: they follow from the provider, the event's number and its version. */
#pragma once

#include "model/base/id-table.h"
#include "model/builder/builder.h"

#define LS_ETL_NO_ID G_MAXUINT32

/* In runs, by the part of the importer that takes them. */
typedef enum
{
  LS_ETL_OTHER,
  LS_ETL_FILE_HEADER,

  LS_ETL_PROCESS,
  LS_ETL_USER_PROCESS, /* from the provider that user sessions have instead of the kernel's */
  LS_ETL_THREAD,
  LS_ETL_THREAD_NAME,
  LS_ETL_MODULE,

  LS_ETL_SWITCH,
  LS_ETL_SWITCH_BATCH,
  LS_ETL_SWITCH_OUT, /* one switch of a batch: the thread's id, and whether it blocks */
  LS_ETL_READY,
  LS_ETL_THREAD_EXIT,

  LS_ETL_SAMPLE,
  LS_ETL_SAMPLE_INTERVAL,
  LS_ETL_STACK,
  LS_ETL_STACK_REFERENCE,
  LS_ETL_STACK_DEFINITION,

  LS_ETL_API_PRESENT_START,
  LS_ETL_API_PRESENT_STOP,
  LS_ETL_D3D9_PRESENT_START,
  LS_ETL_KERNEL_PRESENT,
  LS_ETL_FLIP,
  LS_ETL_PLANE_FLIP,

  LS_ETL_ADAPTER,
  LS_ETL_NODE,
  LS_ETL_DEVICE,
  LS_ETL_CONTEXT,
  LS_ETL_HARDWARE_QUEUE,
  LS_ETL_VSYNC,

  LS_ETL_QUEUE_START,
  LS_ETL_QUEUE_STOP,
  LS_ETL_DMA_START,
  LS_ETL_DMA_INTERRUPT,
  LS_ETL_DMA_STOP,
} LsEtlKind;

typedef enum
{
  LS_ETL_HAPPENS = 1 << 0,   /* it takes effect at its time */
  LS_ETL_DESCRIBES = 1 << 1, /* it tells of an object that earlier events may use */
} LsEtlRole;

/* Reading past the end gives zeros and sets @is_short, so that one check serves a whole event. */
typedef struct
{
  const guint8 *next;
  gsize n_left;
  guint pointer_bytes;
  gboolean is_short;
} LsEtlFields;

typedef struct
{
  LsEtlKind kind;
  LsEtlRole role;
  guint8 version;
  guint16 core;
  guint32 pid; /* of what was running; LS_ETL_NO_ID if the header lacks it */
  guint32 tid;
  gint64 ticks;
  gint64 time_ns; /* set once events are in order */
  guint64 offset;
  LsEtlFields fields;
} LsEtlEvent;

static inline guint64
ls_etl_get (const guint8 *bytes, guint size)
{
  guint64 value = 0;

  for (guint i = 0; i < size; i++)
    value |= (guint64) bytes[i] << 8 * i;
  return value;
}

static inline gboolean
ls_etl_skip (LsEtlFields *self, gsize size)
{
  self->is_short |= size > self->n_left;
  size = MIN (size, self->n_left);
  self->next += size;
  self->n_left -= size;
  return !self->is_short;
}

static inline guint64
ls_etl_take (LsEtlFields *self, guint size)
{
  const guint8 *start = self->next;

  return ls_etl_skip (self, size) ? ls_etl_get (start, size) : 0;
}

static inline guint32
ls_etl_take_32 (LsEtlFields *self)
{
  return (guint32) ls_etl_take (self, 4);
}

static inline guint64
ls_etl_take_pointer (LsEtlFields *self)
{
  return ls_etl_take (self, self->pointer_bytes);
}

/* UTF-16 up to a zero or the end of the event, as valid UTF-8. */
char *ls_etl_take_text (LsEtlFields *self);
/* The same, less the folders of a Windows path. */
char *ls_etl_take_file_name (LsEtlFields *self);
void ls_etl_skip_sid (LsEtlFields *self);

/* Reads the event at @bytes and returns its size without padding, or 0 if it is damaged or longer
 * than @size. The core and the offset are the caller's to set. */
gsize ls_etl_event_parse (LsEtlEvent *self, const guint8 *bytes, gsize size);

void ls_etl_report (LsBuilder *builder, LsProblemKind kind, guint64 offset);
