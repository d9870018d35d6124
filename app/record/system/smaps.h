/* Reads a process's "smaps". The kernel walks the page tables for it, which takes some milliseconds
 * a gigabyte, so it is read a little at a time. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 start;
  guint64 end;
  guint64 resident_bytes;
  guint64 swapped_bytes;
  const char *name; /* empty for none; equal names have one address */
  gboolean is_accessible;
  gboolean is_executable;
  gboolean is_shared;
  gboolean avoids_huge_pages; /* as stacks do since Linux 6.7 */
} LsVma;

typedef struct _LsSmaps LsSmaps;

/* NULL, with errno set, if it cannot be opened. */
LsSmaps *ls_smaps_open (const char *path);
void ls_smaps_free (LsSmaps *self);

/* Reads the next few mappings; FALSE at the end. */
gboolean ls_smaps_read_more (LsSmaps *self);

/* LsVma, in order and without overlap. */
const GArray *ls_smaps_get_mappings (const LsSmaps *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSmaps, ls_smaps_free)
