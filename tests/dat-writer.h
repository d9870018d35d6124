/* Writes small trace.dat files in every layout that the importer reads. */
#pragma once

#include <glib.h>

#define LS_DAT_TEST_PAGE_BYTES 256

typedef struct
{
  guint version;
  gboolean is_big_endian;
  guint long_size;
  const char *compression; /* "none", "zlib" or "zstd" */
} LsDatDialect;

typedef struct
{
  guint id;
  GByteArray *content;
} LsDatTestOption;

typedef struct
{
  const char *const *formats;
  const char *symbols, *strings, *thread_names;
  /* Whole pages: of two processors, and of the first processor in a second instance. */
  GByteArray *cpus[2];
  GByteArray *instance;
  LsDatTestOption option; /* none if its content is NULL */
} LsDatRecording;

void ls_dat_put_number (const LsDatDialect *dialect, GByteArray *out, guint64 number, guint size);
/* With its zero byte. */
void ls_dat_put_name (GByteArray *out, const char *name);
void ls_dat_pad (GByteArray *out, guint alignment);
GBytes *ls_dat_write (const LsDatDialect *dialect, const LsDatRecording *recording);
