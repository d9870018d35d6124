/* The records that the recorder collects, in the shared ring and in the journal alike. Plain C, as
 * the libraries that are injected into programs include it. Numbers are little-endian. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A journal is this, then records, compressed by zstd. */
#define LS_JOURNAL_MAGIC "\x89LSJRNL1"
#define LS_JOURNAL_MAGIC_BYTES 8
#define LS_ENTRY_MAX_BYTES (1 << 20)
#define LS_ENTRY_MAX_NUMBERS 64

/* Each comment lists the record's numbers, and after a semicolon its bytes. Texts end with a zero
 * byte or with the record. New kinds go at the end of their range. */
typedef enum
{
  /* These describe, and hold for the rest of the recording. They never make an event, so a flight
   * recording keeps them all. */
  LS_ENTRY_PROPERTY = 1, /* ; key, value */
  LS_ENTRY_CLOCKS,       /* the readings of LsClock in its order */
  LS_ENTRY_THREAD_NAME,  /* ; name */
  LS_ENTRY_FORK,         /* parent's pid, parent's tid */
  LS_ENTRY_EXEC,         /* forgets the mappings */
  LS_ENTRY_MAPPING,      /* start, size, offset, inode, generation; path */
  LS_ENTRY_CALL_TYPE,    /* id; description, as for LsCallType */
  LS_ENTRY_GPU,          /* LS_GPU_FIELD_...; name, driver */
  LS_ENTRY_QUEUE,        /* LS_QUEUE_FIELD_...; name */
  LS_ENTRY_OBJECT_NAME,  /* its space, a capital letter; its value; name */
  LS_ENTRY_NOTICE,       /* ; what could not be recorded, and what would allow it */
  LS_ENTRY_VDSO,         /* ; the code that the kernel lends to programs of one width, as ELF */
  LS_ENTRY_DRAW_GAP,     /* see draw-records.h, as for the next two */
  LS_ENTRY_SHADER_STATISTIC,
  LS_ENTRY_DRAW_COUNTER,

  /* These hold for their thread until its next, so a flight recording keeps the latest. */
  LS_ENTRY_STATE = 64, /* an LsThreadState */
  LS_ENTRY_WAIT,       /* describes the wait that the thread is in; see threads.h */
  LS_ENTRY_EXPERIMENT, /* an LsExperiment, an LsObstacle. This one holds for the whole process. */

  /* These pass. */
  LS_ENTRY_START = 128, /* the capture starts here; what came before only describes */
  LS_ENTRY_LOSS,        /* the number of events that were dropped */
  LS_ENTRY_SAMPLE,      /* see threads.h */
  LS_ENTRY_COUNTER,     /* the bits of a double, or none for a gap; name. Pid 0 is the system. */
  LS_ENTRY_REGIONS,     /* see memory.h */
  LS_ENTRY_CALL,        /* LS_CALL_FIELD_..., then its arguments; the text of one, if it has one */
  LS_ENTRY_CALL_STACK,  /* LS_STACK_FIELD_...; the stack from its pointer up. Precedes its call. */
  LS_ENTRY_PRESENT,     /* the swap chain; at the time when the present call returned */
  LS_ENTRY_LABEL_BEGIN, /* ; name. A debug label, as the thread set it. */
  LS_ENTRY_LABEL_END,
  LS_ENTRY_MARK,      /* ; name */
  LS_ENTRY_GPU_CLOCK, /* LS_GPU_CLOCK_FIELD_...; at the time of the reading */
  LS_ENTRY_GPU_SPAN,  /* LS_SPAN_FIELD_...; name. At the time when it was known to be over. */
  LS_ENTRY_TICK,      /* the threads' states are known up to here */
  LS_ENTRY_DRAW,      /* see draw-records.h */
  LS_ENTRY_RENDERDOC, /* see renderdoc-records.h */
} LsEntryKind;

/* The start of each record. Its numbers follow, then its bytes, then zeros up to a multiple of 8.
 */
typedef struct
{
  uint32_t n_bytes;
  uint16_t kind;
  uint16_t n_numbers;
  int32_t pid;
  int32_t tid;
  int64_t time_ns; /* CLOCK_MONOTONIC */
} LsEntry;

enum
{
  LS_CALL_FIELD_TYPE,
  LS_CALL_FIELD_DURATION,
  LS_CALL_FIELD_CORRELATION, /* that of the GPU work which it submitted, or 0 */
  LS_N_CALL_FIELDS,
};

enum
{
  LS_STACK_FIELD_MACHINE, /* an LsMachine */
  LS_STACK_FIELD_PC,
  LS_STACK_FIELD_STACK_POINTER,
  LS_STACK_FIELD_FRAME_POINTER,
  LS_N_STACK_FIELDS,
};

typedef enum
{
  LS_GPU_UNKNOWN,
  LS_GPU_INTEGRATED,
  LS_GPU_DISCRETE,
  LS_GPU_VIRTUAL,
  LS_GPU_SOFTWARE,
} LsGpuType;

/* Keys are unique within a process. */
enum
{
  LS_GPU_FIELD_KEY,
  LS_GPU_FIELD_TYPE,
  LS_GPU_FIELD_VENDOR, /* PCI ids, or 0 */
  LS_GPU_FIELD_DEVICE,
  LS_GPU_FIELD_IS_USED,
  LS_GPU_FIELD_ORDINAL, /* tells apart the GPUs of one model; from 0 */
  LS_N_GPU_FIELDS,
};

enum
{
  LS_QUEUE_FIELD_KEY,
  LS_QUEUE_FIELD_GPU,
  LS_QUEUE_FIELD_CLOCK,      /* a key that queues share if their timestamps do */
  LS_QUEUE_FIELD_VALID_BITS, /* of its timestamps */
  LS_QUEUE_FIELD_PERIOD,     /* the bits of a double: nanoseconds a tick */
  LS_N_QUEUE_FIELDS,
};

enum
{
  LS_GPU_CLOCK_FIELD_KEY,
  LS_GPU_CLOCK_FIELD_TICKS,
  LS_GPU_CLOCK_FIELD_DEVIATION, /* in nanoseconds, by which the two readings may be apart */
  LS_N_GPU_CLOCK_FIELDS,
};

typedef enum
{
  LS_SPAN_JOB,   /* a submission, or for OpenGL what lies between two flushes */
  LS_SPAN_PASS,  /* inside a job */
  LS_SPAN_LABEL, /* a debug label's; it may reach across jobs */
} LsSpanKind;

enum
{
  LS_SPAN_FIELD_KIND,
  LS_SPAN_FIELD_QUEUE,
  LS_SPAN_FIELD_START_TICKS,
  LS_SPAN_FIELD_END_TICKS,
  LS_SPAN_FIELD_SUBMITTED,   /* a time on the CPU before which it cannot have started */
  LS_SPAN_FIELD_CORRELATION, /* that of the call which submitted a job */
  LS_N_SPAN_FIELDS,
};

_Static_assert(sizeof (LsEntry) == 24, "32-bit and 64-bit programs share the layout");

static inline size_t
ls_entry_measure_parts (size_t n_numbers, size_t n_bytes)
{
  return sizeof (LsEntry) + n_numbers * sizeof (uint64_t) + (n_bytes + 7) / 8 * 8;
}

/* 0 for a header that cannot be right. */
static inline size_t
ls_entry_measure (const LsEntry *self)
{
  return self->n_bytes <= LS_ENTRY_MAX_BYTES && self->n_numbers <= LS_ENTRY_MAX_NUMBERS
             ? ls_entry_measure_parts (self->n_numbers, self->n_bytes)
             : 0;
}

/* A number that the record lacks is 0. */
static inline uint64_t
ls_entry_get_number (const LsEntry *self, size_t index)
{
  return index < self->n_numbers ? ((const uint64_t *) (self + 1))[index] : 0;
}

static inline const char *
ls_entry_get_bytes (const LsEntry *self)
{
  return (const char *) ((const uint64_t *) (self + 1) + self->n_numbers);
}
