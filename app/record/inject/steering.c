#include "app/record/inject/steering.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/record/inject/pages.h"
#include "app/record/inject/renderdoc.h"
#include "app/record/inject/writer.h"

static struct
{
  _Atomic uint32_t frame;
  _Atomic uint32_t experiment;
  _Atomic bool has_obstacle;
  _Atomic bool has_switched;
  _Atomic bool is_detailed;
  _Atomic uint32_t n_detail_requests;
  _Atomic uint32_t last_requested_frame;
  _Atomic uint32_t reported_gaps; /* a bit for each pair */
} steering;

_Static_assert(LS_N_DRAW_PARTS *LS_N_DRAW_GAPS <= 32, "each pair needs a bit");

static const LsRingOrders *
get_orders (void)
{
  return ls_inject_wants (LS_WANTS_STEERING) ? &ls_ring_attach ()->orders : NULL;
}

static void
write_experiment (LsObstacle obstacle)
{
  const uint64_t numbers[] = { steering.experiment, obstacle };

  ls_inject_write (LS_ENTRY_EXPERIMENT, ls_inject_now (), numbers, 2, NULL, 0);
}

/* A recorder that was killed cannot withdraw its orders, but its ring can no longer be reached. */
static bool
is_recorder_gone (void)
{
  int saved_errno = errno;
  const char *path = getenv (LS_RING_VARIABLE);
  bool is_gone = path != NULL && faccessat (AT_FDCWD, path, F_OK, 0) != 0 && errno == ENOENT;

  errno = saved_errno;
  return is_gone;
}

static void
take_experiment (const LsRingOrders *orders)
{
  uint32_t wanted = orders != NULL ? orders->experiment : LS_EXPERIMENT_NONE;

  if (wanted >= LS_N_EXPERIMENTS || (wanted != LS_EXPERIMENT_NONE && is_recorder_gone ()))
    wanted = LS_EXPERIMENT_NONE;
  if (atomic_exchange (&steering.experiment, wanted) == wanted)
    return;
  steering.has_switched = steering.frame > 1;
  steering.has_obstacle = false;
  write_experiment (LS_OBSTACLE_NONE);
}

static void
take_detail (const LsRingOrders *orders)
{
  uint32_t frame = steering.frame;
  uint32_t n_requests = orders->n_detail_requests;
  bool is_detailed;

  if (atomic_exchange (&steering.n_detail_requests, n_requests) != n_requests && frame > 1)
    steering.last_requested_frame = frame + orders->n_requested_frames - 1;
  is_detailed = frame <= steering.last_requested_frame;
  for (size_t i = 0; i < LS_MAX_FRAME_RANGES; i++)
    is_detailed |=
        orders->detail_frames[i].first <= frame && frame <= orders->detail_frames[i].last;
  steering.is_detailed = is_detailed;
}

static void
begin_frame (void)
{
  const LsRingOrders *orders = get_orders ();

  steering.frame++;
  take_experiment (orders);
  if (orders != NULL)
    take_detail (orders);
  else
    steering.is_detailed = false;
}

/* Every draw asks, so the usual case is one load. */
static void
begin_first_frame (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static _Atomic bool has_begun;

  if (atomic_load_explicit (&has_begun, memory_order_acquire))
    return;
  pthread_once (&once, begin_frame);
  has_begun = true;
}

void
ls_steering_end_frame (void)
{
  begin_first_frame ();
  ls_renderdoc_end_frame (get_orders (), steering.frame);
  begin_frame ();
}

uint32_t
ls_steering_get_frame (void)
{
  begin_first_frame ();
  return steering.frame;
}

LsExperiment
ls_steering_get_experiment (void)
{
  begin_first_frame ();
  return steering.experiment;
}

bool
ls_steering_is_from_start (void)
{
  return ls_steering_get_experiment () != LS_EXPERIMENT_NONE && !steering.has_switched;
}

void
ls_steering_report_obstacle (LsObstacle obstacle)
{
  if (!steering.has_obstacle && !atomic_exchange (&steering.has_obstacle, true))
    write_experiment (obstacle);
}

void
ls_steering_withdraw_obstacle (void)
{
  if (!atomic_exchange (&steering.has_obstacle, false))
    return;
  ls_inject_write (LS_ENTRY_EXPERIMENT, ls_inject_now (), (const uint64_t[2]){ 0 }, 2, NULL, 0);
  write_experiment (LS_OBSTACLE_NONE);
}

bool
ls_steering_is_detailed (void)
{
  begin_first_frame ();
  return steering.is_detailed;
}

bool
ls_steering_plans_detail (void)
{
  const LsRingOrders *orders = get_orders ();
  uint32_t frame = ls_steering_get_frame ();

  for (size_t i = 0; orders != NULL && i < LS_MAX_FRAME_RANGES; i++)
    if (frame <= orders->detail_frames[i].last)
      return true;
  return false;
}

void
ls_steering_report_gap (LsDrawPart part, LsDrawGap gap)
{
  const uint64_t numbers[] = { part, gap };
  uint32_t bit = 1U << (part * LS_N_DRAW_GAPS + gap);

  if (!(atomic_fetch_or (&steering.reported_gaps, bit) & bit))
    ls_inject_write (LS_ENTRY_DRAW_GAP, ls_inject_now (), numbers, 2, NULL, 0);
}
