/* Tells a file from its successor at the same path, where no build id was recorded. */
#pragma once

#include <glib.h>

/* Each is 0 if unknown. */
typedef struct
{
  guint64 number;
  guint32 generation; /* changes when the file system reuses the number */
} LsInode;
