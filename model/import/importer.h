/* What a format provides, and the registry of formats. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/source.h"

typedef enum
{
  LS_PROBE_NO,
  LS_PROBE_MAYBE, /* worth reading if nothing else claims the file */
  LS_PROBE_YES,
} LsProbe;

/* One run of an importer. */
typedef struct
{
  LsSource *source;
  LsBuilder *builder;
  LsProgress *progress;
  const char *const *symbol_path; /* folders that the user named; may be NULL */
  gboolean uses_debuginfod;
  LsCapture *capture; /* set by an importer that has made it without the builder */
} LsImport;

typedef struct
{
  const char *id; /* the "format" of machine output */
  const char *title;
  /* Scores the first bytes, which are followed by a zero byte; the best score wins. */
  LsProbe (*probe) (const char *head, gsize size);
  /* Streams the source into the builder. Fails only if nothing can be shown; damage is reported to
   * the builder as problems. */
  gboolean (*read) (LsImport *import, GError **error);
} LsImporter;

extern const LsImporter ls_importer_chrome_json;
extern const LsImporter ls_importer_etl;
extern const LsImporter ls_importer_folded;
extern const LsImporter ls_importer_foreign;
extern const LsImporter ls_importer_ftrace_text;
extern const LsImporter ls_importer_mangohud;
extern const LsImporter ls_importer_nsys;
extern const LsImporter ls_importer_perf_data;
extern const LsImporter ls_importer_perf_script;
extern const LsImporter ls_importer_perfetto;
extern const LsImporter ls_importer_presentmon;
extern const LsImporter ls_importer_recording;
extern const LsImporter ls_importer_trace_cmd;

/* The importer for a file that starts with @head, or NULL. */
const LsImporter *ls_importer_find (const char *head, gsize size, LsProbe *score);
/* The translated title for @id; the id itself if it is unknown here. */
const char *ls_importer_get_title (const char *id);

/* Importers call this after each read. It reports progress, and returns FALSE if they must stop. */
gboolean ls_import_go_on (LsImport *self, GError **error);
/* For a format that is read in any order, instead of reading the source: a descriptor of a regular
 * file with the source's *@size bytes, or -1. A packed or piped source is first copied to a
 * nameless file in the cache folder. The caller closes it. */
int ls_import_open_seekable (LsImport *self, guint64 *size, GError **error);
/* As ls_import_go_on(), for such a format, which has read @fraction of what it must. */
gboolean ls_import_go_on_at (LsImport *self, double fraction, GError **error);
/* Importers call this at the end of the source, on @line. @is_whole says whether the content ended
 * properly; a failure of the source itself is found here. */
void ls_import_note_end (LsImport *self, gboolean is_whole, guint64 line);
