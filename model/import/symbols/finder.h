/* Where binaries, debug files and symbol lists are looked for. Wrong names are worse than none, so
 * a file counts only if its build id matches. Where the capture has no build id, it must have the
 * recorded inode or lie in a folder that the user named. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/symbols/elf-file.h"

typedef struct
{
  const char *const *symbol_path; /* may be NULL */
  gboolean uses_debuginfod;
  LsBuilder *builder;             /* a download ends when it is cancelled */
  const char *kernel_release;     /* of the recording, as from "uname -r"; may be NULL */
  gboolean expects_nameless_code; /* generated, without a perf map */
} LsFinder;

/* A file as the recording knew it. */
typedef struct
{
  const char *path;
  LsBuildId build_id;
  LsInode inode;
} LsFileIdentity;

/* Each returns NULL if nothing is found. */
Elf *ls_finder_open_binary (const LsFinder *self, const LsFileIdentity *file);
/* A file with a full symbol table. */
Elf *ls_finder_open_debug_file (const LsFinder *self, const LsFileIdentity *file);
/* A file with source lines. */
Elf *ls_finder_open_line_file (const LsFinder *self, const LsFileIdentity *file);
/* This process's own vDSO, if it is the recorded one. Free *@image after the result. */
Elf *ls_finder_open_vdso (const LsFinder *self, const LsBuildId *build_id, char **image);
FILE *ls_finder_open_kallsyms (const LsFinder *self, const LsBuildId *kernel);
FILE *ls_finder_open_jit_map (const LsFinder *self, gint64 pid);
