/* Records programs under the real RenderDoc, and reads made-up records of it. */
#include <glib/gstdio.h>

#include "app/record/rdc-thumbnail.h"
#include "model/analysis/frames.h"
#include "model/base/renderdoc.h"
#include "model/import/recording/renderdoc-records.h"
#include "model/store/native-file.h"
#include "tests/record/recording.h"

#define RED_PER_FRAME 8
#define JPEG_TOLERANCE 3
#define FRAME_NS 10000000
#define ALL_BUT_SAMPLES "--collect", "calls,gpu"
#define STRIPES_VARIABLE "--env", "LD_LIBRARY_PATH=/stripes"

static gboolean
lacks_renderdoc (void)
{
  const char *absence = ls_renderdoc_explain_absence ();

  if (absence != NULL)
    g_test_skip (absence);
  return absence != NULL;
}

static const LsLane *
find_lane (const LsCapture *capture, LsLaneKind kind)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == kind)
      return ls_capture_get_lane (capture, i);
  return NULL;
}

static GArray *
list_captured (const LsCapture *capture, guint count)
{
  const LsLane *lane = find_lane (capture, LS_LANE_ASYNC);

  g_assert_nonnull (lane);
  g_assert_true (ls_lane_has_renderdoc_frames (lane));
  g_assert_cmpuint (lane->rows->len, ==, 1);
  g_assert_cmpuint (ls_lane_get_row (lane, 0)->n_events, ==, count);
  return ls_test_list_events (ls_lane_get_row (lane, 0));
}

/* The frame that the first present ends has no start, and so is not in the lane. */
static void
assert_marks_frame (const LsCapture *capture, const LsEvent *event, guint number)
{
  g_autoptr (GArray) frames = ls_frames_list (find_lane (capture, LS_LANE_FRAMES), LS_RANGE_ALL);
  g_autofree char *name = g_strdup_printf ("recorded-frame-%u.rdc", number);
  g_autofree char *path = ls_test_path (name);
  g_autofree char *arguments = ls_capture_dup_args (capture, event->args);
  GStatBuf status;

  g_assert_cmpint (event->start_ns, ==, ls_frames_get (frames, number - 2)->start_ns);
  g_assert_cmpint (event->end_ns, ==, ls_frames_get (frames, number - 2)->end_ns);
  g_assert_nonnull (strstr (arguments, path));
  g_assert_true (ls_renderdoc_is_capture (path));
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & (S_IRWXG | S_IRWXO), ==, 0);
}

/* A file that is cut inside its picture has none. */
static void
assert_cut_file_has_no_picture (const char *name)
{
  g_autofree char *path = ls_test_path (name);
  g_autoptr (GBytes) whole = ls_test_read_file (path);

  for (gsize size = 1; size < 1000; size += 111)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (whole, 0, size);
      g_autofree char *cut = ls_test_write_file ("cut.rdc", start);

      g_assert_null (ls_rdc_read_thumbnail (cut).pixels);
    }
}

static void
test_vkcube (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) events = NULL;
  g_autofree char *messages = NULL;
  g_auto (LsThumbnail) picture = { 0 };

  if (lacks_renderdoc ())
    return;
  /* The second is the program's last. */
  capture = ls_test_record (
      (const char *[]){ ALL_BUT_SAMPLES, "--renderdoc-frames", "5,9", "vkcube", "--c", "9", NULL },
      &messages);
  events = list_captured (capture, 2);
  assert_marks_frame (capture, &g_array_index (events, LsEvent, 0), 5);
  assert_marks_frame (capture, &g_array_index (events, LsEvent, 1), 9);
  g_assert_nonnull (strstr (messages, "takes more memory"));
  g_assert_null (strstr (messages, "not captured"));
  ls_test_find_event (capture, "vkQueueSubmit");

  picture = ls_capture_read_thumbnail (capture, g_array_index (events, LsEvent, 0).args);
  g_assert_cmpuint (MAX (picture.width_px, picture.height_px), ==, LS_THUMBNAIL_MAX_PX);
  /* Its background is a grey of 20 %, with no overlay on it. */
  for (guint x = 0; x < picture.width_px; x++)
    g_assert_cmpint (ABS (*ls_thumbnail_get_pixel (&picture, x, 2) - 51), <=, JPEG_TOLERANCE);
  assert_cut_file_has_no_picture ("recorded-frame-5.rdc");
}

static void
assert_shows_stripes (const LsCapture *capture, const LsEvent *event, guint number)
{
  g_auto (LsThumbnail) picture = ls_capture_read_thumbnail (capture, event->args);
  const guint8 *top, *bottom;

  g_assert_cmpuint (picture.width_px, ==, LS_THUMBNAIL_MAX_PX);
  g_assert_cmpuint (picture.height_px, ==, LS_THUMBNAIL_MAX_PX / 8);
  top = ls_thumbnail_get_pixel (&picture, 9, 1);
  bottom = ls_thumbnail_get_pixel (&picture, 9, picture.height_px - 1);
  g_assert_cmpint (ABS (top[0] - RED_PER_FRAME * (int) number), <=, JPEG_TOLERANCE);
  g_assert_cmpint (bottom[2], >=, 255 - JPEG_TOLERANCE);
  assert_marks_frame (capture, event, number);
}

/* Through a script, since RenderDoc by itself keeps out of a program's children. */
static void
test_core_profile (void)
{
  static const guint numbers[] = { 3, 10, 11 };
  g_autofree char *stripes = ls_test_dup_program ("renderdoc/stripes");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) events = NULL;

  if (lacks_renderdoc ())
    return;
  capture = ls_test_record (
      (const char *[]){ ALL_BUT_SAMPLES, STRIPES_VARIABLE, "--renderdoc-frames", "1,10-11,500",
                        "bash", "-c", "sh -c '\"$0\" core 14; exit' \"$0\"; exit", stripes, NULL },
      &messages);
  g_assert_cmpstr (ls_test_get_property (capture, LS_EXIT_STATUS_PROPERTY), ==, "0");
  events = list_captured (capture, G_N_ELEMENTS (numbers));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    assert_shows_stripes (capture, &g_array_index (events, LsEvent, i), numbers[i]);
  ls_test_find_event (capture, "glClear");
  g_assert_nonnull (find_lane (capture, LS_LANE_GPU));
  g_assert_nonnull (strstr (messages, "may not have reached them"));
}

static void
test_command (void)
{
  static const char script[] =
      "mkfifo \"$2.in\" \"$2.out\"; \"$0\" record -o \"$2\" --renderdoc --collect calls "
      "--env LD_LIBRARY_PATH=/stripes --control-fd 3 --status-fd 4 \"$1\" core 10000 "
      "3<\"$2.in\" 4>\"$2.out\" & exec 3>\"$2.in\"; echo renderdoc >&3; while read -r id text; do "
      "if [ \"$id\" = renderdoc ]; then printf %s \"$text\"; kill $!; fi; done <\"$2.out\"; wait "
      "$!";
  g_autofree char *stripes = ls_test_dup_program ("renderdoc/stripes");
  g_autofree char *path = ls_test_path ("asked.lanes");
  g_autofree char *told = NULL;
  g_autoptr (LsCapture) capture = NULL;

  if (lacks_renderdoc ())
    return;
  g_assert_cmpint (ls_test_run ((const char *[]){ "/bin/sh", "-c", script, g_getenv ("CLI"),
                                                  stripes, path, NULL },
                                &told, NULL),
                   ==, 0);
  g_assert_true (ls_renderdoc_is_capture (told));
  capture = ls_load_path (path, NULL, NULL);
  g_array_unref (list_captured (capture, 1));
}

static const struct Refusal
{
  const char *path, *library, *script, *notice;
} refusals[] = {
  { "/renderdoc/legacy", NULL, "\"$0\" legacy 25", "frame 4. The program uses a legacy OpenGL" },
  { "/renderdoc/absent", "/nowhere/librenderdoc.so", "\"$0\" core 5", "is not installed" },
  { "/renderdoc/lost", NULL, "LD_PRELOAD=${LD_PRELOAD##*:} \"$0\" core 5", "It is not loaded" },
};

static void
test_refusal (gconstpointer data)
{
  const struct Refusal *refusal = data;
  g_autofree char *stripes = ls_test_dup_program ("renderdoc/stripes");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = NULL;

  if (refusal->library == NULL && lacks_renderdoc ())
    return;
  if (refusal->library != NULL)
    g_setenv (LS_RENDERDOC_LIBRARY_VARIABLE, refusal->library, TRUE);
  capture =
      ls_test_record ((const char *[]){ ALL_BUT_SAMPLES, STRIPES_VARIABLE, "--renderdoc-frames",
                                        "4", "sh", "-c", refusal->script, stripes, NULL },
                      &messages);
  if (refusal->library != NULL)
    g_unsetenv (LS_RENDERDOC_LIBRARY_VARIABLE);
  g_assert_nonnull (strstr (messages, refusal->notice));
  g_assert_cmpstr (ls_test_get_property (capture, LS_EXIT_STATUS_PROPERTY), ==, "0");
  g_assert_nonnull (find_lane (capture, LS_LANE_FRAMES));
  g_assert_null (find_lane (capture, LS_LANE_ASYNC));
}

/* Frames 11 and 21 are slow, and RenderDoc has captured frame 10, with a picture of two pixels. */
static LsCapture *
make_capture (guint64 width_px, guint64 duration_ns)
{
  static const char bytes[] = "/home/ada/a.rdc\0abcdef";
  const guint64 numbers[] = { LS_RENDERDOC_CAPTURED, 10, duration_ns, width_px, 1 };
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  gint64 time_ns = 0;

  for (guint frame = 0; frame <= 30; frame++)
    {
      time_ns += frame == 11 || frame == 21 ? 9 * FRAME_NS : FRAME_NS;
      ls_journal_write (journal, (LsEntry){ 0, LS_ENTRY_PRESENT, 1, 7, 7, time_ns },
                        &(guint64){ 1 }, "");
      if (frame == 10)
        ls_journal_write (journal,
                          (LsEntry){ sizeof bytes - 1, LS_ENTRY_RENDERDOC, G_N_ELEMENTS (numbers),
                                     7, 7, time_ns + 500 },
                          numbers, bytes);
    }
  return ls_test_journal_load (journal);
}

static void
test_stalls (void)
{
  g_autoptr (LsCapture) made = make_capture (2, FRAME_NS);
  g_autoptr (LsCapture) capture = ls_test_reopen (made);
  g_autoptr (GArray) frames = ls_frames_list (find_lane (capture, LS_LANE_FRAMES), LS_RANGE_ALL);

  g_assert_cmpuint (frames->len, ==, 30);
  for (guint number = 1; number <= frames->len; number++)
    {
      const LsFrame *frame = ls_frames_get (frames, number - 1);

      g_assert_cmpint (frame->is_stutter, ==, number == 21);
      g_assert_cmpint (frame->frame_ns == LS_NOT_MEASURED, ==, number >= 9 && number <= 11);
    }
}

static void
test_bad_records (void)
{
  static const guint64 widths_px[] = { 0, 1, 3, LS_THUMBNAIL_MAX_PX + 1,
                                       (G_GUINT64_CONSTANT (1) << 32) + 2 };
  g_autoptr (LsCapture) endless = make_capture (2, G_MAXUINT64);

  g_assert_null (find_lane (endless, LS_LANE_ASYNC));
  g_assert_cmpuint (endless->problems->len, ==, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (widths_px); i++)
    {
      g_autoptr (LsCapture) capture = make_capture (widths_px[i], FRAME_NS);

      g_assert_null (ls_capture_read_thumbnail (
                         capture, ls_test_find_event (capture, "Captured frame").event.args)
                         .pixels);
    }
}

static void
test_bad_pictures (void)
{
  static const char *const texts[] = {
    "",          "1x1:",   "0x0:",    "1x1:YWJ",           "1x1:YW==", "1x1:!!!!", "1x1:YWJjZGVm",
    "-1x1:YWJj", "1:YWJj", "x1:YWJj", "4294967297x1:YWJj", "1x1"
  };
  g_auto (LsThumbnail) good = ls_thumbnail_parse ("1x2:YWJjZGVm");

  g_assert_cmpmem (good.pixels, ls_thumbnail_measure (&good), "abcdef", 6);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_null (ls_thumbnail_parse (texts[i]).pixels);
}

static void
test_anonymizing (void)
{
  static const char *const outputs[] = { "out.lanes", "out.json" };
  g_autoptr (LsCapture) made = make_capture (2, FRAME_NS);
  g_autofree char *input = ls_test_path ("in.lanes");

  g_assert_true (ls_native_save (made, input, NULL, NULL, NULL));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (outputs); i++)
    {
      g_autofree char *path = ls_test_path (outputs[i / 2]);
      g_autofree char *report = NULL;
      g_autofree char *arguments = NULL;
      g_autoptr (LsCapture) capture = NULL;
      LsLocatedEvent located;

      g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "convert", input, "-o",
                                                      path, i % 2 ? "--anonymize" : NULL, NULL },
                                    NULL, &report),
                       ==, 0);
      capture = ls_load_path (path, NULL, NULL);
      located = ls_test_find_event (capture, "Captured frame");
      arguments = ls_capture_dup_args (capture, located.event.args);
      g_assert_true (ls_lane_has_renderdoc_frames (located.row->lane));
      g_assert_cmpstr (arguments, ==,
                       i % 2
                           ? "{\"rdc_file\":\"\",\"rdc_picture\":\"\"}"
                           : "{\"rdc_file\":\"/home/ada/a.rdc\",\"rdc_picture\":\"2x1:YWJjZGVm\"}");
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/renderdoc/vkcube", test_vkcube);
  g_test_add_func ("/renderdoc/core-profile", test_core_profile);
  g_test_add_func ("/renderdoc/command", test_command);
  LS_TEST_ADD_CASES (refusals, test_refusal);
  g_test_add_func ("/renderdoc/stalls", test_stalls);
  g_test_add_func ("/renderdoc/bad-records", test_bad_records);
  g_test_add_func ("/renderdoc/bad-pictures", test_bad_pictures);
  g_test_add_func ("/renderdoc/anonymizing", test_anonymizing);
  return g_test_run ();
}
