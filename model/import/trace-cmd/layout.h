/* How to read the records of one format, worked out once from its declarations. */
#pragma once

#include <event-parse.h>

#include "model/base/id-table.h"
#include "model/import/kernel/kernel.h"

typedef enum
{
  LS_DAT_FIXED,
  LS_DAT_REST,     /* up to the record's end */
  LS_DAT_DYNAMIC,  /* a word says where, counting from the record's start */
  LS_DAT_RELATIVE, /* or from that word's end */
} LsDatPlace;

typedef struct
{
  const char *name; /* NULL for a common field that the format lacks */
  LsFieldCode code;
  guint offset;
  guint size;
  guint element_size;
  LsDatPlace place;
  gboolean is_scalar;
  gboolean is_signed;
  gboolean is_pointer;
  gboolean is_code; /* it holds addresses of functions */
  gboolean is_text;
} LsDatColumn;

typedef struct
{
  LsIdKey key;
  const char *name;
  gboolean is_printk;
  LsKernelMemo memo;
  LsDatColumn flags;
  LsDatColumn tid;
  guint n_columns;
  LsDatColumn columns[];
} LsDatLayout;

/* Borrows the names in @format. Free it with g_free(). */
LsDatLayout *ls_dat_layout_new (const struct tep_event *format, guint long_size);
