/* One recording, written in each of the forms that perf.data takes. */
#include <linux/perf_event.h>
#include <string.h>
#include <zstd.h>

#include "model/base/error.h"
#include "tests/support.h"

#define PAIR(low, high) ((guint64) (guint32) (low) | (guint64) (high) << 32)
#define PID 10
#define CHILD 11
#define CYCLES_ID 100
#define FAULTS_ID 200
#define APP 0x400000
#define STACK 0x7000
#define USER PERF_RECORD_MISC_USER
#define COMMON_FIELDS                                                                              \
  (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU)
#define FILE_HEADER_BYTES 104

enum
{
  RECORD_ATTR = 64,
  RECORD_TRACING_DATA = 66,
  RECORD_ROUND = 68,
  RECORD_FEATURE = 80,
  RECORD_COMPRESSED = 81,
  RECORD_COMPRESSED2 = 83,
};
enum
{
  FEATURE_MACHINE = 6,
  FEATURE_EVENT_NAMES = 12,
};

typedef struct
{
  const char *path;
  gboolean is_pipe;
  guint32 compression;
} Form;

static const Form forms[] = {
  { "/perf-data/file" },
  { "/perf-data/pipe", TRUE },
  { "/perf-data/compressed", FALSE, RECORD_COMPRESSED },
  { "/perf-data/compressed-pipe", TRUE, RECORD_COMPRESSED2 },
};

#define PUT(out, ...)                                                                              \
  g_string_append_len (out, (const char *) ((guint64[]){ __VA_ARGS__ }),                           \
                       sizeof ((guint64[]){ __VA_ARGS__ }))

static void
put_text (GString *out, const char *text)
{
  gsize length = strlen (text);

  g_string_append_len (g_string_append (out, text), "\0\0\0\0\0\0\0", (gssize) (8 - length % 8));
}

static gsize
begin_record (GString *out, guint32 type, guint16 misc)
{
  return PUT (out, PAIR (type, misc))->len - sizeof (guint64);
}

static void
end_record (GString *out, gsize start)
{
  guint16 size = (guint16) (out->len - start);

  memcpy (out->str + start + offsetof (struct perf_event_header, size), &size, sizeof size);
}

#define RECORD(out, type, misc, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gsize start_ = begin_record (out, type, misc);                                                 \
    PUT (out, __VA_ARGS__);                                                                        \
    end_record (out, start_);                                                                      \
  }                                                                                                \
  G_STMT_END
#define TRAILER(tid, time) PAIR (tid, tid), time, 1, CYCLES_ID
#define SAMPLE(id, ip, tid, time) id, ip, PAIR (tid, tid), time, 1

static void
put_name (GString *out, guint32 pid, guint64 time, const char *name)
{
  gsize start = begin_record (out, PERF_RECORD_COMM, PERF_RECORD_MISC_COMM_EXEC);

  put_text (PUT (out, PAIR (pid, pid)), name);
  end_record (PUT (out, TRAILER (pid, time)), start);
}

static void
put_mapping (GString *out, guint64 time, const char *path)
{
  gsize start = begin_record (out, PERF_RECORD_MMAP2, USER);

  put_text (PUT (out, PAIR (PID, PID), APP, 0x1000, 0, 0, 0, 0, 0), path);
  end_record (PUT (out, TRAILER (PID, time)), start);
}

static GString *
make_records (void)
{
  GString *out = g_string_new (NULL);

  /* A round ahead of the mapping that it needs. */
  RECORD (out, PERF_RECORD_SAMPLE, USER, SAMPLE (CYCLES_ID, APP + 0x10, PID, 1010), 500, 3,
          PERF_CONTEXT_USER, APP + 0x10, APP + 0x21);
  end_record (out, begin_record (out, RECORD_ROUND, 0));
  put_name (out, PID, 1000, "game");
  put_mapping (out, 1001, "/none/app");
  RECORD (out, PERF_RECORD_FORK, 0, PAIR (CHILD, PID), PAIR (CHILD, PID), 1020,
          TRAILER (PID, 1020));
  RECORD (out, PERF_RECORD_SWITCH_CPU_WIDE, PERF_RECORD_MISC_SWITCH_OUT, PAIR (CHILD, CHILD),
          TRAILER (PID, 1030));
  RECORD (out, PERF_RECORD_SWITCH_CPU_WIDE, 0, PAIR (PID, PID), TRAILER (CHILD, 1030));
  end_record (out, begin_record (out, RECORD_ROUND, 0));
  /* Stack copies, of a 64-bit program and of a 32-bit one. */
  RECORD (out, PERF_RECORD_SAMPLE, USER, SAMPLE (FAULTS_ID, APP + 0x30, CHILD, 1040),
          PERF_SAMPLE_REGS_ABI_64, STACK, STACK, APP + 0x30, 16, 0, APP + 0x41, 16);
  RECORD (out, PERF_RECORD_SAMPLE, USER, SAMPLE (FAULTS_ID, APP + 0x50, CHILD, 1045),
          PERF_SAMPLE_REGS_ABI_32, STACK, STACK, APP + 0x50, 8, PAIR (0, APP + 0x61), 8);
  put_name (out, CHILD, 1050, "tool");
  RECORD (out, PERF_RECORD_SAMPLE, USER, SAMPLE (CYCLES_ID, APP, CHILD, 1060), 600, 0);
  RECORD (out, PERF_RECORD_LOST, 0, CYCLES_ID, 3, TRAILER (CHILD, 1065));
  RECORD (out, PERF_RECORD_EXIT, 0, PAIR (CHILD, PID), PAIR (CHILD, PID), 1070,
          TRAILER (CHILD, 1070));
  RECORD (out, PERF_RECORD_SWITCH_CPU_WIDE, PERF_RECORD_MISC_SWITCH_OUT, 0, TRAILER (CHILD, 1080));
  RECORD (out, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_KERNEL, SAMPLE (CYCLES_ID, APP, 0, 1090), 700,
          0);
  RECORD (out, PERF_RECORD_LOST_SAMPLES, 0, 3, TRAILER (0, 0));
  return out;
}

/* In pieces that end in the middle of records. */
static void
put_compressed (GString *out, const GString *records, guint32 type)
{
  const gsize piece_bytes = 100;
  ZSTD_CStream *stream = ZSTD_createCStream ();

  for (gsize at = 0; at < records->len; at += piece_bytes)
    {
      char bytes[256];
      ZSTD_inBuffer plain = { records->str + at, MIN (piece_bytes, records->len - at) };
      ZSTD_outBuffer packed = { bytes, sizeof bytes };
      gsize start = begin_record (out, type, 0);

      g_assert_cmpuint (ZSTD_compressStream2 (stream, &packed, &plain, ZSTD_e_flush), ==, 0);
      if (type == RECORD_COMPRESSED2)
        PUT (out, packed.pos);
      g_string_append_len (out, bytes, (gssize) packed.pos);
      if (type == RECORD_COMPRESSED2)
        put_text (out, "");
      end_record (out, start);
    }
  ZSTD_freeCStream (stream);
}

static GString *
put_attributes (GString *out, guint64 id)
{
  struct perf_event_attr attributes = { .size = sizeof attributes,
                                        .sample_id_all = 1,
                                        .context_switch = 1,
                                        .use_clockid = 1,
                                        .clockid = CLOCK_MONOTONIC };

  attributes.sample_type = COMMON_FIELDS | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN;
  if (id == FAULTS_ID)
    {
      attributes.type = PERF_TYPE_SOFTWARE;
      attributes.config = PERF_COUNT_SW_PAGE_FAULTS;
      attributes.sample_period = 9;
      attributes.sample_type = COMMON_FIELDS | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
      attributes.sample_regs_user = 0x1c0; /* bp, sp, ip */
    }
  return g_string_append_len (out, (const char *) &attributes, sizeof attributes);
}

static const struct
{
  guint32 size;
  char text[8];
} machine = { 8, "x86_64" };

static void
put_event_names (GString *out)
{
  put_attributes (PUT (out, PAIR (1, sizeof (struct perf_event_attr))), CYCLES_ID);
  put_text (PUT (out, PAIR (0, 16)), "cycles:u");
}

static void
put_pipe (GString *out, const GString *data)
{
  gsize start;

  PUT (out, 16);
  for (guint64 id = CYCLES_ID; id <= FAULTS_ID; id += FAULTS_ID - CYCLES_ID)
    {
      start = begin_record (out, RECORD_ATTR, 0);
      end_record (PUT (put_attributes (out, id), id), start);
    }
  start = begin_record (out, RECORD_FEATURE, 0);
  end_record (
      g_string_append_len (PUT (out, FEATURE_MACHINE), (const char *) &machine, sizeof machine),
      start);
  start = begin_record (out, RECORD_FEATURE, 0);
  put_event_names (PUT (out, FEATURE_EVENT_NAMES));
  end_record (out, start);
  RECORD (out, RECORD_TRACING_DATA, 0, 8);
  g_string_append_len (PUT (out, 0), data->str, (gssize) data->len);
}

static void
put_file (GString *out, const GString *data)
{
  const guint64 entry_bytes = sizeof (struct perf_event_attr) + 16;
  const guint64 data_at = FILE_HEADER_BYTES + 16 + 2 * entry_bytes;
  const guint64 features_at = data_at + data->len + 32;
  g_autoptr (GString) names = g_string_new (NULL);

  PUT (out, FILE_HEADER_BYTES, entry_bytes, FILE_HEADER_BYTES + 16, 2 * entry_bytes, data_at,
       data->len, 0, 0, 1 << FEATURE_MACHINE | 1 << FEATURE_EVENT_NAMES, 0, 0, 0, CYCLES_ID,
       FAULTS_ID);
  PUT (put_attributes (out, CYCLES_ID), FILE_HEADER_BYTES, 8);
  PUT (put_attributes (out, FAULTS_ID), FILE_HEADER_BYTES + 8, 8);
  g_string_append_len (out, data->str, (gssize) data->len);
  put_event_names (names);
  PUT (out, features_at, sizeof machine, features_at + sizeof machine, names->len);
  g_string_append_len (g_string_append_len (out, (const char *) &machine, sizeof machine),
                       names->str, (gssize) names->len);
}

static GString *
make_file (const Form *form, const GString *records)
{
  g_autoptr (GString) packed = g_string_new (NULL);
  GString *out = g_string_new ("PERFILE2");

  if (form->compression != 0)
    put_compressed (packed, records, form->compression);
  (form->is_pipe ? put_pipe : put_file) (out, form->compression ? packed : records);
  return out;
}

static LsCapture *
load (const char *content, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (content, size);

  return ls_load_bytes (bytes, NULL, error);
}

static void
append_sample (GString *text, const LsCapture *capture, const LsEvent *sample)
{
  g_string_append_printf (text, "%s*%" G_GUINT64_FORMAT,
                          ls_capture_get_name (capture, sample->parent_label), sample->value);
  for (guint32 id = sample->stack; id != 0; id = ls_capture_get_stack (capture, id)->caller)
    g_string_append_printf (
        text, " %s", ls_capture_get_name (capture, ls_capture_get_stack (capture, id)->function));
  g_string_append (text, sample->flags & LS_EVENT_IDLE ? " idle; " : "; ");
}

static char *
dump_samples (const LsCapture *capture)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < capture->lanes->len; i++)
    for (guint j = 0; j < ls_capture_get_lane (capture, i)->rows->len; j++)
      {
        const LsRow *row = ls_lane_get_row (ls_capture_get_lane (capture, i), j);
        g_autoptr (GArray) events = ls_test_list_events (row);

        for (guint k = 0; row->role == LS_ROW_SAMPLES && k < events->len; k++)
          append_sample (text, capture, &g_array_index (events, LsEvent, k));
      }
  return g_string_free (text, FALSE);
}

static void
assert_content (const LsCapture *capture, const char *expected_problems)
{
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *samples = dump_samples (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (capture->format, ==, "perf-data");
  g_assert_cmpint (capture->clock_origins_ns[LS_CLOCK_MONOTONIC], ==, 1000);
  g_assert_cmpstr (lanes, ==,
                   "Core 1: tool (11)[30,80) [80,80); "
                   "tool: runnable[20,30) running[30,70) / app+0x30@40 app+0x50@45 [unknown]@60; "
                   "game: running[0,30) blocked[30,90) / app+0x10@10; swapper: [unknown]@90");
  g_assert_cmpstr (samples, ==,
                   "page-faults*9 app+0x30 app+0x40; page-faults*9 app+0x50 app+0x60; "
                   "cycles:u*600 [unknown]; cycles:u*500 app+0x10 app+0x20; "
                   "cycles:u*700 [unknown] idle; ");
  g_assert_cmpstr (problems, ==, expected_problems);
}

/* Whatever comes out must be a capture or a reason. */
static LsCapture *
load_damaged (const char *content, gsize size)
{
  g_autoptr (GError) error = NULL;
  LsCapture *capture = load (content, size, &error);

  g_assert_true ((capture == NULL) != (error == NULL));
  return capture;
}

static void
check_cuts (const GString *file)
{
  guint n_loaded = 0, n_reported = 0;

  for (gsize size = 1; size < file->len; size += 7)
    {
      g_autoptr (LsCapture) capture = load_damaged (file->str, size);
      g_autofree char *problems = capture ? ls_test_dump_problems (capture) : NULL;

      n_loaded += capture != NULL;
      n_reported += capture != NULL && g_str_has_prefix (problems, "cut-short:1");
    }
  g_assert_cmpuint (n_loaded, >, 50);
  /* A pipe that is cut between two records looks whole. */
  g_assert_cmpuint (n_reported, >=, n_loaded - 4);
}

static void
check_mutations (const GString *file)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < (g_test_thorough () ? 3000 : 200); round++)
    {
      g_autofree char *copy = g_memdup2 (file->str, file->len);
      g_autoptr (LsCapture) capture = NULL;

      for (guint i = 0; i <= round % 8; i++)
        copy[g_rand_int_range (random, 8, (gint32) file->len)] = (char) g_rand_int (random);
      capture = load_damaged (copy, file->len);
    }
}

static void
test_form (gconstpointer form)
{
  g_autoptr (GString) records = make_records ();
  g_autoptr (GString) file = make_file (form, records);
  g_autoptr (LsCapture) capture = load_damaged (file->str, file->len);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  assert_content (capture, "lost-events:3 missing-symbols:1");
  assert_content (reopened, "lost-events:3 missing-symbols:1");
  check_cuts (file);
  check_mutations (file);
}

static void
test_recovery (void)
{
  const char junk[21] = { 0 };
  g_autoptr (GString) records = g_string_prepend_len (make_records (), junk, sizeof junk);
  g_autoptr (GString) file = NULL;
  g_autoptr (LsCapture) capture = NULL;

  RECORD (records, PERF_RECORD_SAMPLE, USER, SAMPLE (CYCLES_ID, APP, PID, 1050), 1, G_MAXUINT64);
  RECORD (records, PERF_RECORD_SAMPLE, USER, SAMPLE (CYCLES_ID, APP, PID, G_MAXINT64), 1, 0);
  RECORD (records, 60, USER, TRAILER (PID, 1050));
  file = make_file (&forms[0], records);
  capture = load_damaged (file->str, file->len);
  assert_content (capture,
                  "damaged-text:1 invalid-event:2 unknown-event:1 lost-events:3 missing-symbols:1");
}

static void
test_refusals (void)
{
  g_autoptr (GString) nothing = g_string_new (NULL);
  g_autoptr (GString) file = make_file (&forms[1], nothing);
  g_autoptr (GError) error = NULL;

  g_assert_null (load (file->str, file->len, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_EMPTY);
  g_clear_error (&error);
  g_assert_null (load (g_string_overwrite (file, 0, "2ELIFREP")->str, file->len, &error));
  g_assert_nonnull (strstr (error->message, "perf script"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (forms, test_form);
  g_test_add_func ("/perf-data/recovery", test_recovery);
  g_test_add_func ("/perf-data/refusals", test_refusals);
  return g_test_run ();
}
