#include "tests/record/draws/scene.h"

#include "model/base/varint.h"
#include "model/import/recording/draw-records.h"
#include "model/store/native-file.h"

#define PID 7
#define QUEUE 1
#define N_FRAMES 30
#define N_DRAWS 7
#define FIRST_WATER 4
#define FIRST_NS (1000000 * US)
#define SMALL_NS (500 * US)
#define NONE LS_DRAW_NOT_MEASURED

enum
{
  SUBMIT = 1,
  DRAW,
  PRESENT
};

enum
{
  CULLING = 0x10,
  PLAIN,
  WATER
};

const LsDrawScene ls_draw_scene_usual = { { 7000, 500, 500 }, 6, 10000 };

static void
describe (LsJournal *journal)
{
  LS_TEST_WRITE (journal, LS_ENTRY_GPU, PID, 0, "Card|Driver 1", 1, LS_GPU_DISCRETE, 1, 2, 1);
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, PID, 0, "Graphics", QUEUE, 1, 1, 64,
                 ls_bits_of_double (1));
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_CLOCK, PID, FIRST_NS, "", 1, FIRST_NS, 1);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL_TYPE, PID, 0, "vkQueueSubmit", SUBMIT);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL_TYPE, PID, 0, "vkCmdDraw", DRAW);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL_TYPE, PID, 0, "vkQueuePresentKHR", PRESENT);
  LS_TEST_WRITE (journal, LS_ENTRY_OBJECT_NAME, PID, 0, "Water", 'P', WATER);
  LS_TEST_WRITE (journal, LS_ENTRY_OBJECT_NAME, PID, 0, "/home/adaking/cull.comp", 'P', CULLING);
  LS_TEST_WRITE (journal, LS_ENTRY_SHADER_STATISTIC, PID, 0, "Fragment|Registers|In use", WATER,
                 ls_bits_of_double (1));
  LS_TEST_WRITE (journal, LS_ENTRY_SHADER_STATISTIC, PID, 0, "Fragment|Registers|In use", WATER,
                 ls_bits_of_double (96));
  LS_TEST_WRITE (journal, LS_ENTRY_SHADER_STATISTIC, PID, 0, "Fragment|Spills|", WATER,
                 ls_bits_of_double (4));
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW_COUNTER, PID, 0, "Sampler Busy|%|Its share of time", QUEUE,
                 0);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW_COUNTER, PID, 0, "Reads|bytes|", QUEUE, 1);
  for (int i = 0; i < 2; i++)
    LS_TEST_WRITE (journal, LS_ENTRY_DRAW_GAP, PID, 0, "", LS_DRAW_PART_SHADER_STATISTICS,
                   LS_DRAW_GAP_NOT_PLANNED);
  for (int i = 0; i < N_DRAWS; i++)
    LS_TEST_WRITE (journal, LS_ENTRY_CALL, PID, FIRST_NS - (N_DRAWS - i) * US, "", DRAW, 100,
                   1000 + i);
}

/* Draw i lasts from @edges_ns[i] to the next. They are written last first. */
static void
write_draws (LsJournal *journal, const LsDrawScene *scene, guint frame, const gint64 *edges_ns)
{
  for (int i = N_DRAWS - 1; i >= 0; i--)
    {
      gboolean is_water = i >= FIRST_WATER;
      const char *texts = i == 0     ? "vkCmdDispatch"
                          : i < 3    ? "vkCmdDraw|Shadows"
                          : is_water ? "vkCmdDraw|Render pass 100×100|Sea \"<b>"
                                     : "vkCmdDraw|Render pass 100×100";
      guint64 shader = is_water ? WATER : PLAIN;

      LS_TEST_WRITE (journal, LS_ENTRY_DRAW, PID, edges_ns[N_DRAWS] + US, texts, QUEUE, edges_ns[i],
                     edges_ns[i + 1], edges_ns[0] - US, 1000 + i, frame, i == 0,
                     i == 0 ? CULLING : shader, 'P', i == 0 ? NONE : 100, i == 0 ? NONE : 100,
                     is_water ? scene->vertices : 30, is_water ? scene->vertices / 3 : 10,
                     is_water ? scene->fragments : 5000, i == 0 ? 4096 : 0,
                     ls_bits_of_double (i == FIRST_WATER ? 90 : 10), ls_bits_of_double (1000));
    }
}

static gint64
write_frame (LsJournal *journal, const LsDrawScene *scene, guint frame, gint64 now_ns)
{
  gint64 edges_ns[N_DRAWS + 1] = { now_ns + 10 * US };
  gint64 end_ns;

  for (int i = 0; i < N_DRAWS; i++)
    edges_ns[i + 1] =
        edges_ns[i] + (i >= FIRST_WATER ? scene->water_us[i - FIRST_WATER] * US : SMALL_NS);
  end_ns = edges_ns[N_DRAWS] + 10 * US;
  if (!scene->lacks_detail && frame / 2 == LS_SCENE_FIRST_DETAILED / 2)
    write_draws (journal, scene, frame, edges_ns);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL, PID, now_ns, "", SUBMIT, 5 * US, frame);
  LS_TEST_WRITE (journal, LS_ENTRY_CALL, PID, now_ns + 5 * US, "", PRESENT,
                 end_ns - now_ns - 5 * US);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, end_ns, "Shadows", LS_SPAN_PASS, QUEUE,
                 edges_ns[1], edges_ns[3], now_ns);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, end_ns, "", LS_SPAN_PASS, QUEUE, edges_ns[3],
                 edges_ns[N_DRAWS], now_ns);
  LS_TEST_WRITE (journal, LS_ENTRY_GPU_SPAN, PID, end_ns, "", LS_SPAN_JOB, QUEUE, edges_ns[0],
                 edges_ns[N_DRAWS], now_ns, frame);
  LS_TEST_WRITE (journal, LS_ENTRY_PRESENT, PID, end_ns, "", 1);
  return end_ns + scene->idle_us * US;
}

LsJournal *
ls_draw_scene_write (const LsDrawScene *scene)
{
  LsJournal *journal = ls_test_journal_new ();
  gint64 now_ns = FIRST_NS;

  describe (journal);
  for (guint frame = 1; frame <= N_FRAMES; frame++)
    now_ns = write_frame (journal, scene, frame, now_ns);
  return journal;
}

LsCapture *
ls_draw_scene_load (const LsDrawScene *scene)
{
  g_autoptr (LsJournal) journal = ls_draw_scene_write (scene);

  return ls_test_journal_load (journal);
}

char *
ls_draw_scene_save (const LsDrawScene *scene)
{
  g_autoptr (LsCapture) capture = ls_draw_scene_load (scene);
  char *path = ls_test_path ("draws.lanes");

  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  return path;
}
