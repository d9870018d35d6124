/* Formats that Lanescope knows by sight but does not read. Each gets a message that names it and
 * says how to come by a file that does open. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/import/importer.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define JSON_SPACE " \t\r\n"
/* VTune's progress messages, or a title, may stand above the header. */
#define MAX_LINES_ABOVE_HEADER 32

#define HAS_MAGIC(head, size, magic)                                                               \
  ((size) >= sizeof (magic) - 1 && memcmp (head, magic, sizeof (magic) - 1) == 0)

static const char *
skip_byte_order_mark (const char *text)
{
  return g_str_has_prefix (text, BYTE_ORDER_MARK) ? text + strlen (BYTE_ORDER_MARK) : text;
}

static gboolean
is_nsight_report (const char *head, gsize size)
{
  return HAS_MAGIC (head, size, "NVIDIA Tegra Profiler Report");
}

/* The present container, and the earlier ones for LZ4 and zstd. */
static gboolean
is_tracy (const char *head, gsize size)
{
  return HAS_MAGIC (head, size, "tr\375P") || HAS_MAGIC (head, size, "tlZ\4")
         || HAS_MAGIC (head, size, "tZst");
}

/* Four letters in a 64-bit field. */
static gboolean
is_renderdoc (const char *head, gsize size)
{
  return HAS_MAGIC (head, size, "RDOC\0\0\0\0");
}

static gboolean
is_rocprof_json (const char *head, gsize size)
{
  const char *at = skip_byte_order_mark (head);

  at += strspn (at, JSON_SPACE);
  return *at == '{'
         && g_str_has_prefix (at + 1 + strspn (at + 1, JSON_SPACE), "\"rocprofiler-sdk-tool\"");
}

/* VTune names a column's parts with colons, as in "CPU Time:Self"; no frame log does. */
static gboolean
is_vtune_header (const char *line, gsize length)
{
  g_autofree char *lower = g_ascii_strdown (line, (gssize) length);
  g_auto (GStrv) cells = g_strsplit_set (lower, ",;\t", -1);
  gboolean has_time = FALSE;
  gboolean has_subject = FALSE;

  for (char **cell = cells; *cell != NULL; cell++)
    {
      const char *name = g_strstrip (g_strdelimit (*cell, "\"", ' '));

      has_time |= g_str_has_prefix (name, "cpu time:");
      has_subject |= g_str_equal (name, "function stack") || g_str_equal (name, "function")
                     || g_str_equal (name, "module") || g_str_equal (name, "thread");
    }
  return has_time && has_subject;
}

static gboolean
is_vtune_csv (const char *head, gsize size)
{
  const char *at = skip_byte_order_mark (head);

  if (*at == '{' || *at == '[')
    return FALSE;
  for (guint i = 0; i <= MAX_LINES_ABOVE_HEADER && *at != '\0'; i++)
    {
      gsize length = strcspn (at, "\r\n");

      if (is_vtune_header (at, length))
        return TRUE;
      at += length + strspn (at + length, "\r\n");
    }
  return FALSE;
}

static const struct
{
  gboolean (*matches) (const char *head, gsize size);
  const char *message;
} formats[] = {
  { is_nsight_report,
    N_ ("This is an Nsight Systems report (.nsys-rep), which Lanescope does not read. Run "
        "\"nsys export --type sqlite FILE\" and open the .sqlite file.") },
  { is_tracy, N_ ("This is a Tracy capture (.tracy), which Lanescope does not read. Open it in "
                  "Tracy, or record the program with perf or Perfetto.") },
  { is_renderdoc,
    N_ ("This is a RenderDoc capture (.rdc), which Lanescope does not read. To see its API calls, "
        "run \"renderdoccmd convert -f FILE -o calls.json -c chrome.json\" and open calls.json.") },
  { is_rocprof_json,
    N_ ("This is rocprofv3's own JSON, which Lanescope does not read. Record again with "
        "\"rocprofv3 --output-format pftrace\" and open the .pftrace file.") },
  { is_vtune_csv,
    N_ ("This is an Intel VTune CSV report, which Lanescope does not read. Turn a top-down report "
        "into folded stacks with \"inferno-collapse-vtune FILE > stacks.folded\" and open "
        "those.") },
};

static const char *
find_message (const char *head, gsize size)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].matches (head, size))
      return formats[i].message;
  return NULL;
}

static LsProbe
foreign_probe (const char *head, gsize size)
{
  return find_message (head, size) ? LS_PROBE_YES : LS_PROBE_NO;
}

static gboolean
foreign_read (LsImport *import, GError **error)
{
  gsize size;
  const char *head = (const char *) ls_source_peek (import->source, &size);
  const char *message = find_message (head, size);

  g_return_val_if_fail (message != NULL, FALSE);
  g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT, _ (message));
  return FALSE;
}

const LsImporter ls_importer_foreign = {
  .id = "foreign",
  .title = N_ ("Another tool's own format"),
  .probe = foreign_probe,
  .read = foreign_read,
};
