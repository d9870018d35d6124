/* Lets SQLite read a database through a descriptor, since the file may have no name. It takes no
 * lock, and never looks for a journal beside the file. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

typedef struct
{
  int fd;
  guint64 size;          /* what lies beyond reads as zeros */
  guint64 declared_size; /* SQLite refuses all of a file that is smaller than its header says */
  guint64 bytes_read;
} LsNsysFile;

/* Returns an SQLite result code. @file must outlive *@connection, which is to be closed even after
 * a failure. */
int ls_nsys_open_descriptor (LsNsysFile *file, sqlite3 **connection);
