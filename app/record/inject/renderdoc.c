#include "app/record/inject/renderdoc.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/record/inject/writer.h"
#include "model/import/recording/renderdoc-records.h"
#include "renderdoc-config.h"

__attribute__ ((weak)) bool ls_renderdoc_acts_before_present;

#if HAS_RENDERDOC
#include "app/record/inject/renderdoc-api.h"

/* RenderDoc follows one window, and a program may present to several in turn. */
#define PATIENCE_FRAMES 16

static atomic_flag is_busy = ATOMIC_FLAG_INIT;

/* For the thread that has set that flag. */
static struct
{
  const RENDERDOC_API_1_1_0 *api;
  int pid; /* 0 before the first frame */
  uint32_t n_requests;
  uint32_t n_captures;
  uint32_t n_awaited;
  uint32_t awaited_frame; /* the latest of those */
  uint32_t frame;         /* the latest that has ended */
  int64_t start_ns;
  int64_t end_ns;
} state;

static void
report (LsRenderdocOutcome outcome, uint32_t frame, const char *path)
{
  const uint64_t numbers[] = { outcome, frame, (uint64_t) (state.end_ns - state.start_ns) };

  ls_inject_write (LS_ENTRY_RENDERDOC, state.end_ns, numbers, LS_RENDERDOC_FIELD_WIDTH, path,
                   strlen (path));
}

/* Whatever RenderDoc has finished since the last look is of the latest frame. */
static void
report_captures (void)
{
  for (; state.api != NULL && state.n_captures < state.api->GetNumCaptures (); state.n_captures++)
    {
      char path[PATH_MAX];
      uint32_t n_bytes = 0;

      if (state.api->GetCapture (state.n_captures, NULL, &n_bytes, NULL) && n_bytes < sizeof path
          && state.api->GetCapture (state.n_captures, path, NULL, NULL))
        report (LS_RENDERDOC_CAPTURED, state.frame, path);
      state.n_awaited -= state.n_awaited > 0;
    }
}

/* No present follows that of the program's last frame. A forked child has RenderDoc's list too. */
static void
report_last_capture (void)
{
  if (state.pid == getpid () && !atomic_flag_test_and_set (&is_busy))
    report_captures ();
}

static void
begin (void)
{
  state.pid = getpid ();
  state.end_ns = ls_inject_now ();
  state.api = ls_renderdoc_find_api ();
  if (state.api != NULL)
    atexit (report_last_capture);
}

/* The first frame that RenderDoc can still be asked for. */
static uint32_t
get_next_frame (void)
{
  return state.frame + 1 + ls_renderdoc_acts_before_present;
}

/* The earliest frame that can be had stands in for those before it. */
static bool
is_next_chosen (const LsRingOrders *orders)
{
  uint32_t next = get_next_frame ();

  for (size_t i = 0; i < LS_MAX_FRAME_RANGES; i++)
    {
      LsFrameRange range = orders->renderdoc_frames[i];

      if (range.last != 0 && range.first <= next && (next <= range.last || state.frame == 1))
        return true;
    }
  return false;
}

static void
trigger (void)
{
  if (state.api == NULL)
    {
      report (LS_RENDERDOC_NOT_LOADED, get_next_frame (), "");
      return;
    }
  state.api->TriggerCapture ();
  state.n_awaited++;
  state.awaited_frame = get_next_frame ();
}

/* The trigger is withdrawn, lest it stall some frame much later. */
static void
give_up (void)
{
  state.api->TriggerMultiFrameCapture (0);
  state.n_awaited = 0;
  report (ls_renderdoc_acts_before_present ? LS_RENDERDOC_SILENT_ON_OPENGL
                                           : LS_RENDERDOC_SILENT_ON_VULKAN,
          state.awaited_frame, "");
}

static void
advance (const LsRingOrders *orders, uint32_t frame)
{
  uint32_t n_requests = orders->n_renderdoc_requests;

  if (!ls_renderdoc_acts_before_present)
    report_captures ();
  state.frame = frame;
  state.start_ns = state.end_ns;
  state.end_ns = ls_inject_now ();
  if (ls_renderdoc_acts_before_present)
    report_captures ();

  if (n_requests != state.n_requests || is_next_chosen (orders))
    trigger ();
  else if (state.n_awaited > 0 && frame > state.awaited_frame + PATIENCE_FRAMES)
    give_up ();
  state.n_requests = n_requests;
}

void
ls_renderdoc_end_frame (const LsRingOrders *orders, uint32_t frame)
{
  int saved_errno;

  if (orders == NULL || !orders->uses_renderdoc || atomic_flag_test_and_set (&is_busy))
    return;
  saved_errno = errno;
  if (state.pid == 0)
    begin ();
  advance (orders, frame);
  errno = saved_errno;
  atomic_flag_clear (&is_busy);
}

#else

/* The recorder of such a build says so, and asks for no frame. */
void
ls_renderdoc_end_frame (const LsRingOrders *orders, uint32_t frame)
{
}

#endif
