#include "tests/frame-makers.h"

#include <string.h>

#define SEED 5
#define US_PER_MS 1000
#define US_PER_S 1000000

char *
ls_test_dup_frame_log (const char *program, LsTestLogFrame usual, LsTestLogFrame odd)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  GString *text = g_string_new ("Application,ProcessID,SwapChainAddress,SyncInterval,CPUStartTime,"
                                "FrameTime,CPUBusy,CPUWait,GPUBusy\n");
  gint64 now_us = 0;

  for (int i = 0; i < LS_TEST_N_FRAMES; i++)
    {
      LsTestLogFrame frame = i == LS_TEST_ODD_FRAME && odd.outside > 0 ? odd : usual;
      int outside_us = (int) ((frame.outside + frame.jitter * g_rand_double (random)) * US_PER_MS);
      int present_us = (int) (frame.present * US_PER_MS);

      g_string_append_printf (text, "%s,1,0x1,%d,%de-3,%de-3,%de-3,%de-3,%de-3\n", program,
                              frame.sync_interval, (int) now_us, outside_us + present_us,
                              outside_us, present_us, (int) (MAX (frame.gpu, 0) * US_PER_MS));
      now_us += outside_us + present_us;
    }
  return g_string_free (text, FALSE);
}

typedef void (*WriteFunc) (GString *text, const char *name, int start_us, int length_us);

static char *
write_frames (const char *head, const char *usual, const char *odd, WriteFunc write)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  GString *text = g_string_new (head);
  int now_us = 0;

  /* The first present only starts the first frame. */
  for (int i = -1; i < LS_TEST_N_FRAMES; i++)
    {
      g_auto (GStrv) items = g_strsplit (i == LS_TEST_ODD_FRAME && odd ? odd : usual, " ", 0);
      int start_us = now_us;

      for (char **item = items; *item != NULL; item++)
        {
          char *colon = strrchr (*item, ':');
          char *end;
          int length_us = (int) (g_ascii_strtod (colon + 1, &end) * US_PER_MS);
          gboolean is_job = g_str_has_prefix (*item, "gpu:");

          *colon = '\0';
          length_us += *end == '~' ? g_rand_int_range (random, 0, length_us / 2) : 0;
          if (!g_str_equal (*item, "idle"))
            write (text, *item, is_job ? start_us : now_us, length_us);
          now_us += is_job ? 0 : length_us;
        }
    }
  return g_string_free (text, FALSE);
}

static void
write_json (GString *text, const char *name, int start_us, int length_us)
{
  g_string_append_printf (text, "{'ph':'X','name':'%s',%s,'ts':%d,'dur':%d},", name,
                          g_str_equal (name, "gpu") ? "'cat':'kernel','pid':0,'tid':7"
                                                    : "'pid':1,'tid':1",
                          start_us, length_us);
}

char *
ls_test_dup_frame_trace (const char *usual, const char *odd)
{
  return write_frames ("[", usual, odd, write_json);
}

static void
write_line (GString *text, const char *task, int time_us, const char *event)
{
  g_string_append_printf (text, " %s [000] %d.%06d: %s\n", task, 1 + time_us / US_PER_S,
                          time_us % US_PER_S, event);
}

static void
write_ftrace (GString *text, const char *name, int start_us, int length_us)
{
  static const char enter[] = "sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 "
                              "prev_state=R ==> next_comm=game next_pid=1 next_prio=120";
  static const char leave[] = "sched_switch: prev_comm=game prev_pid=1 prev_prio=120 prev_state=S "
                              "==> next_comm=swapper next_pid=0 next_prio=120";
  g_autofree char *begin = g_strconcat ("tracing_mark_write: B|1|", name + (*name == '-'), NULL);

  if (start_us == 0)
    write_line (text, "<idle>-0", 0, enter);
  write_line (text, "game-1", start_us, begin);
  if (*name == '-')
    {
      write_line (text, "game-1", start_us, leave);
      write_line (text, "<idle>-0", start_us + length_us, enter);
    }
  write_line (text, "game-1", start_us + length_us, "tracing_mark_write: E|1");
}

char *
ls_test_dup_scheduled_frames (const char *usual, const char *odd)
{
  return write_frames ("# tracer: nop\n", usual, odd, write_ftrace);
}
