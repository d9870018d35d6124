/* The journal and its importer, on records that are made up. */
#include "model/base/varint.h"
#include "model/builder/builder.h"
#include "tests/record/recording.h"

#define PID 10
#define SECOND_NS G_GINT64_CONSTANT (1000000000)
#define ADD(journal, kind, time_ns, text, ...)                                                     \
  add (journal, kind, time_ns, text, (const guint64[]){ __VA_ARGS__ },                             \
       G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ })))

static void
add (LsJournal *journal, LsEntryKind kind, gint64 time_ns, const char *text, const guint64 *numbers,
     gsize n_numbers)
{
  ls_journal_write (
      journal, (LsEntry){ (guint32) strlen (text), kind, (guint16) n_numbers, PID, PID, time_ns },
      numbers, text);
}

static void
describe (LsJournal *journal)
{
  ADD (journal, LS_ENTRY_THREAD_NAME, 0, "game", 0);
  ADD (journal, LS_ENTRY_CALL_TYPE, 0, "glDrawArrays mode:E first:i name:s at:x", 1);
  ADD (journal, LS_ENTRY_OBJECT_NAME, 0, "GL_TRIANGLES", 'E', 4);
}

static void
assert_lanes (const LsCapture *capture, const char *expected)
{
  g_autofree char *lanes = ls_test_dump_lanes (capture);

  g_assert_cmpstr (lanes, ==, expected);
}

static void
test_events (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *arguments = NULL;

  describe (journal);
  ADD (journal, LS_ENTRY_PRESENT, 100, "", 1);
  ADD (journal, LS_ENTRY_LABEL_BEGIN, 100, "Sky", 0);
  ADD (journal, LS_ENTRY_CALL, 110, "sun", 1, 20, 0, 4, (guint64) -1, 0, 255);
  ADD (journal, LS_ENTRY_LABEL_END, 140, "", 0);
  ADD (journal, LS_ENTRY_COUNTER, 120, "Heat", ls_bits_of_double (3));
  ADD (journal, LS_ENTRY_PRESENT, 150, "", 1);
  capture = ls_test_journal_load (journal);
  assert_lanes (capture, "Frames: Frame[0,50) / 0=5e-05; game: Sky[0,40); OpenGL calls: "
                         "glDrawArrays[10,30); Heat: 20=3");
  arguments =
      ls_capture_dup_args (capture, ls_test_find_event (capture, "glDrawArrays").event.args);
  g_assert_cmpstr (arguments, ==,
                   "{\"mode\":\"GL_TRIANGLES\",\"first\":-1,\"name\":\"sun\",\"at\":\"0xff\"}");
}

/* What began earlier is cut at the start, and what describes is kept. */
static void
test_late_start (void)
{
  g_autoptr (LsJournal) journal = ls_journal_new (-1, LS_TIME_MAX);
  g_autoptr (LsCapture) capture = NULL;

  describe (journal);
  ADD (journal, LS_ENTRY_CALL, 10, "", 1, 5, 0);
  ADD (journal, LS_ENTRY_LABEL_BEGIN, 20, "Loading", 0);
  ls_journal_start (journal, 100);
  ADD (journal, LS_ENTRY_CALL, 80, "", 1, 5, 0);
  ADD (journal, LS_ENTRY_CALL, 90, "", 1, 30, 0);
  ADD (journal, LS_ENTRY_LABEL_END, 130, "", 0);
  capture = ls_test_journal_load (journal);
  assert_lanes (capture, "game:; OpenGL calls: glDrawArrays[0,20)");
  g_assert_cmpuint (capture->problems->len, ==, 0);
}

static void
test_flight_keeps_the_end (void)
{
  g_autoptr (LsJournal) journal = ls_journal_new (-1, 3 * SECOND_NS);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (LsCapture) capture = NULL;

  ls_journal_start (journal, 0);
  describe (journal);
  for (gint64 second = 0; second < 10; second++)
    {
      ADD (journal, LS_ENTRY_CALL, second * SECOND_NS, "", 1, 5, 0);
      g_assert_true (ls_journal_flush (journal, (second + 1) * SECOND_NS, FALSE, NULL));
    }
  bytes = ls_journal_dup_flight (journal, 10 * SECOND_NS);
  capture = ls_test_load_bytes (bytes);
  g_assert_cmpint (capture->origin_ns, ==, 7 * SECOND_NS);
  g_assert_cmpuint (ls_capture_get_row (capture, 0)->n_events, ==, 3);
}

static void
test_nonsense (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;

  describe (journal);
  ADD (journal, LS_ENTRY_CALL, 10, "", 1, 5, 0);
  ADD (journal, LS_ENTRY_CALL, 20, "", 2, 5, 0);
  ADD (journal, LS_ENTRY_CALL, 30, "", 1, G_MAXUINT64, 0);
  ADD (journal, LS_ENTRY_CALL, -1, "", 1, 5, 0);
  ADD (journal, LS_ENTRY_CALL_STACK, 40, "stack", 99);
  ADD (journal, LS_ENTRY_LOSS, 50, "", 12);
  capture = ls_test_journal_load (journal);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (problems, ==, "invalid-event:4 lost-events:12");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/journal/events", test_events);
  g_test_add_func ("/journal/late-start", test_late_start);
  g_test_add_func ("/journal/flight-keeps-the-end", test_flight_keeps_the_end);
  g_test_add_func ("/journal/nonsense", test_nonsense);
  return g_test_run ();
}
