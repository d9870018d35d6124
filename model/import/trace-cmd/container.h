/* Everything in a trace.dat file but its events. Version 6 has its parts in a fixed order; version
 * 7 finds the same parts through a chain of option lists. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/trace-cmd/cursor.h"
#include "model/import/trace-cmd/formats.h"

#define LS_DAT_MAX_CPUS 8192
#define LS_DAT_MAGIC "\x17\x08\x44tracing"

/* The pages that one processor wrote to one instance. */
typedef struct
{
  guint cpu;
  guint page_size;
  gboolean is_compressed;
  guint64 offset;
  guint64 size;
} LsDatBuffer;

typedef struct
{
  LsBuilder *builder; /* takes problems and properties */
  LsDatCursor file;
  LsDatCompression compression;
  guint page_size;
  guint long_size; /* the kernel's, which may differ from the recorder's */
  guint page_header_size;
  GArray *buffers; /* LsDatBuffer */
  LsDatFormats *formats;
  gboolean is_cut;
  guint32 seen_options; /* a bit for each that is taken only once */

  /* Text as tracefs and procfs give it; each may be NULL. */
  char *symbols;
  char *strings;
  char *thread_names;
  char *thread_groups;

  /* A time is (stamp * multiplier >> shift) + time_offset_ns, modulo 2^64. */
  guint32 multiplier; /* 0 if stamps are not scaled */
  guint32 shift;
  guint64 time_offset_ns;
  gboolean counts_ticks; /* the trace clock's unit is not nanoseconds */
} LsDatContainer;

/* Borrows @fd. Fails if no event can be found. */
LsDatContainer *ls_dat_container_new (int fd, guint64 size, LsBuilder *builder, GError **error);
void ls_dat_container_free (LsDatContainer *self);

void ls_dat_container_report (const LsDatContainer *self, LsProblemKind kind, guint64 count,
                              guint64 offset, const char *detail);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDatContainer, ls_dat_container_free)
