/* Formats that are recognised but not read get a message that names them. */
#include <string.h>

#include "model/base/error.h"
#include "model/import/importer.h"
#include "tests/support.h"

#define BYTES(text) text, sizeof (text) - 1

static const struct Case
{
  const char *path;
  const char *content;
  gsize size;
  const char *name; /* NULL for a file that must not be claimed */
  const char *advice;
} cases[] = {
  { "/foreign/nsys-rep", BYTES ("NVIDIA Tegra Profiler Report 1@2@3"), ".nsys-rep", "nsys export" },
  { "/foreign/tracy", BYTES ("tr\375P\1\4"), ".tracy", "Open it in Tracy" },
  { "/foreign/tracy-lz4", BYTES ("tlZ\4\0\0"), ".tracy", "Open it in Tracy" },
  { "/foreign/tracy-zstd", BYTES ("tZst\0\0"), ".tracy", "Open it in Tracy" },
  { "/foreign/renderdoc", BYTES ("RDOC\0\0\0\0\2\1\0\0"), ".rdc", "chrome.json" },
  { "/foreign/rocprofv3", BYTES ("{\n \"rocprofiler-sdk-tool\": [{\"ph\": 1}]}"), "rocprofv3",
    "pftrace" },
  { "/foreign/vtune", BYTES ("Function Stack,CPU Time:Self,Module\nTotal,0.0,a\n"), "VTune",
    "folded" },
  { "/foreign/vtune-with-tabs", BYTES ("vtune: 100 %\nFunction\tCPU Time\tCPU Time:Spin Time\n"),
    "VTune", "folded" },
  { "/foreign/vtune-from-spreadsheet",
    BYTES ("\xef\xbb\xbf\"FUNCTION STACK\";\"CPU TIME:SELF\"\r\n"), "VTune", "folded" },
  { "/foreign/not-renderdoc", BYTES ("RDOC;main 1\n") },
  { "/foreign/not-rocprofv3", BYTES ("{\"traceEvents\":[{\"name\":\"rocprofiler-sdk-tool\"}]}") },
  { "/foreign/not-vtune", BYTES ("Application,Thread,CPU Time\n") },
};

static void
test_case (gconstpointer data)
{
  const struct Case *c = data;
  g_autoptr (GBytes) bytes = g_bytes_new_static (c->content, c->size);
  g_autoptr (GError) error = NULL;

  /* A probe must stay within a file of any length. */
  for (gsize size = 0; size <= c->size; size++)
    {
      g_autofree char *head = memcpy (g_malloc0 (size + 1), c->content, size);
      LsProbe score = ls_importer_foreign.probe (head, size);

      if (c->name == NULL || size < strlen ("tZst"))
        g_assert_cmpint (score, ==, LS_PROBE_NO);
    }
  if (c->name == NULL)
    return;
  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT);
  g_assert_nonnull (strstr (error->message, c->name));
  g_assert_nonnull (strstr (error->message, c->advice));
  g_assert_null (strchr (error->message, '\n'));
}

static void
test_gpa_suffix (void)
{
  g_autoptr (GBytes) unknown = g_bytes_new_static ("\1\2\3\4", 4);
  g_autoptr (GBytes) json = ls_test_quote ("[{'ph':'X','name':'a','ts':0,'dur':1}]");
  g_autofree char *unknown_path = ls_test_write_file ("game.GPA_trace", unknown);
  g_autofree char *json_path = ls_test_write_file ("json.gpa_trace", json);
  g_autoptr (LsCapture) capture = ls_load_path (json_path, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (capture);
  g_assert_null (ls_load_path (unknown_path, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT);
  g_assert_nonnull (strstr (error->message, "Intel GPA"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/foreign/gpa-suffix", test_gpa_suffix);
  return g_test_run ();
}
