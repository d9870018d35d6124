/* What happens around each call: it is recorded, and those with a role do more. */
#include "app/record/gl/draws.h"
#include "app/record/gl/experiments.h"
#include "app/record/gl/lookup.h"
#include "app/record/gl/names.h"
#include "app/record/gl/vsync.h"
#include "app/record/inject/steering.h"

#define GL_COMPILE_AND_EXECUTE 0x1301
#define GL_PIXEL_PACK_BUFFER_BINDING 0x88ed
#define GL_READ_FRAMEBUFFER 0x8ca8
#define MAX_TEXT_BYTES 1024

/* A layer or a driver may make calls of its own inside one, and a swap must count once. */
static _Thread_local bool is_in_role;

static const uint64_t *
get_details (const LsGlCall *call)
{
  return call->values + ls_gl_functions[call->index].n_arguments;
}

static const char *
get_text (const LsGlCall *call, size_t *n_bytes)
{
  const uint64_t *details = get_details (call);
  const char *text = details[0] != 0 ? (const char *) (uintptr_t) details[0] : "";

  *n_bytes = strnlen (text, details[1] < MAX_TEXT_BYTES ? (size_t) details[1] : MAX_TEXT_BYTES);
  return text;
}

static bool
is_egl (const LsGlCall *call)
{
  return ls_gl_get_description (call->index)[0] == 'e';
}

/* NULL unless it may query now. */
static LsGlTimer *
get_timer (void)
{
  LsGlContext *context = ls_gl_current_context;

  return context != NULL && context->timer != NULL && ls_gl_context_is_usable (context)
             ? context->timer
             : NULL;
}

static void
begin_work (LsGlCall *call)
{
  LsGlContext *context = ls_gl_current_context;

  if (context == NULL || context->has_work || !ls_gl_context_is_usable (context))
    return;
  context->has_work = true;
  ls_gl_context_prepare (context);
  if (context->timer != NULL)
    ls_gl_timer_begin_job (context->timer);
}

static void
before_fill (LsGlCall *call)
{
  begin_work (call);
  ls_gl_experiments_lift (LS_GL_SCISSOR);
  if (ls_steering_is_detailed () && ls_gl_context_is_usable (ls_gl_current_context))
    ls_gl_draws_add_fill (ls_gl_current_context);
}

static void
before_draw (LsGlCall *call)
{
  begin_work (call);
  call->is_skipped = !ls_gl_experiments_admit (call->role);
  if (!call->is_skipped && ls_steering_is_detailed ()
      && ls_gl_context_is_usable (ls_gl_current_context))
    call->correlation = ls_gl_draws_begin (ls_gl_current_context, call);
}

static void
after_draw (const LsGlCall *call)
{
  LsGlContext *context = ls_gl_current_context;

  if (context != NULL && context->draws != NULL && ls_gl_context_is_reachable (context))
    ls_gl_draws_end (context->draws);
}

static void
end_pass (void)
{
  if (get_timer () != NULL && ls_gl_current_context->draws != NULL)
    ls_gl_draws_end_pass (ls_gl_current_context->draws);
}

static void
end_job (LsGlCall *call)
{
  LsGlTimer *timer = get_timer ();

  if (timer == NULL)
    return;
  end_pass ();
  ls_gl_current_context->has_work = false;
  call->correlation = ls_gl_timer_end_job (timer, call->index);
}

static void
end_software_job (LsGlCall *call)
{
  if (ls_gl_current_context != NULL && ls_gl_current_context->driver.is_software)
    end_job (call);
}

/* A pass ends here too, so that passes and groups nest. */
static void
before_group_edge (LsGlCall *call)
{
  end_pass ();
  end_software_job (call);
}

static void
collect (bool is_flushed)
{
  LsGlTimer *timer = get_timer ();

  if (timer == NULL)
    return;
  ls_gl_timer_collect (timer, is_flushed);
  if (ls_gl_current_context->draws != NULL)
    ls_gl_draws_collect (ls_gl_current_context, is_flushed);
}

static void
collect_if_flushed (const LsGlCall *call)
{
  collect (ls_gl_current_context != NULL && !ls_gl_current_context->has_work);
}

/* A context without frames would not learn that an experiment is over, and may share textures. */
static void
before_flush (LsGlCall *call)
{
  if (ls_gl_current_context != NULL && !ls_gl_current_context->has_swapped)
    ls_gl_experiments_lift (LS_GL_LODS);
  end_job (call);
}

static void
before_may_flush (LsGlCall *call)
{
  if (get_details (call)[0] != 0)
    before_flush (call);
}

static void
before_swap (LsGlCall *call)
{
  const uint64_t *details = get_details (call);

  if (ls_gl_current_context != NULL)
    ls_gl_current_context->has_swapped = true;
  ls_gl_experiments_before_swap (
      &(LsGlSurface){ is_egl (call), (uintptr_t) details[1], (uintptr_t) details[0] });
  end_job (call);
}

static void
before_swap_interval (LsGlCall *call)
{
  if (get_details (call)[0] != 0)
    ls_gl_vsync_lift (is_egl (call), (uintptr_t) get_details (call)[1]);
}

static void
before_destroy_surface (LsGlCall *call)
{
  ls_gl_vsync_forget (0, (uintptr_t) get_details (call)[0]);
}

static void
before_get_state (LsGlCall *call)
{
  if (get_details (call)[0] != 0)
    ls_gl_experiments_lift ((uint32_t) get_details (call)[0]);
}

static void
before_set_state (LsGlCall *call)
{
  if (get_details (call)[0] != 0)
    ls_gl_experiments_yield ((uint32_t) get_details (call)[0]);
}

static void
before_bind_textures (LsGlCall *call)
{
  ls_gl_experiments_follow_binding (get_details (call)[0], get_details (call)[1]);
}

static void
before_delete (LsGlCall *call)
{
  if (get_details (call)[0] == 'T' || get_details (call)[0] == 'M')
    ls_gl_experiments_lift (LS_GL_LODS);
}

/* Once the list is open, the calls that lift would become part of it. */
static void
before_list (LsGlCall *call)
{
  ls_gl_experiments_lift (LS_GL_SCISSOR | LS_GL_LODS);
  if (get_details (call)[0] == GL_COMPILE_AND_EXECUTE && ls_steering_is_detailed ())
    ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_NOT_ALLOWED);
}

static void
after_feedback (const LsGlCall *call)
{
  if (ls_gl_current_context != NULL)
    ls_gl_current_context->has_feedback = get_details (call)[0] != 0;
}

/* A read into a buffer waits for nothing, and is work like any other. */
static void
before_read (LsGlCall *call)
{
  int32_t buffer = 0;

  if (get_timer () != NULL && ls_gl_current_context->driver.has_pixel_buffers)
    ls_gl_current_context->driver.get_integer (GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
  if (buffer != 0)
    begin_work (call);
  else
    end_job (call);
}

/* A software driver starts on one framebuffer's work when it is given another to draw to. */
static void
before_bind (LsGlCall *call)
{
  if (call->values[0] != GL_READ_FRAMEBUFFER)
    end_software_job (call);
}

/* This may be the last chance to read the context's timestamps. */
static void
before_make_current (LsGlCall *call)
{
  ls_gl_experiments_lift (LS_GL_SCISSOR | LS_GL_LODS);
  collect_if_flushed (call);
  end_job (call);
}

/* Beforehand, since another thread may be given the same address at once. */
static void
before_destroy (LsGlCall *call)
{
  const uint64_t *details = get_details (call);

  collect_if_flushed (call);
  if (details[1] == 0 && strcmp (ls_gl_get_description (call->index), "eglTerminate") != 0)
    return;
  ls_gl_contexts_forget ((uintptr_t) details[0], (uintptr_t) details[1]);
  if (details[1] == 0)
    ls_gl_vsync_forget ((uintptr_t) details[0], 0);
}

static void
before_pop (LsGlCall *call)
{
  LsGlContext *context = ls_gl_current_context;

  before_group_edge (call);
  if (context != NULL && context->timer != NULL)
    ls_gl_timer_pop_group (context->timer, get_timer () != NULL);
}

static void
after_push (const LsGlCall *call)
{
  LsGlContext *context = ls_gl_current_context;
  size_t n_bytes;
  const char *text = get_text (call, &n_bytes);
  bool is_usable = ls_gl_context_is_usable (context);

  if (is_usable)
    ls_gl_context_prepare (context);
  /* On a GPU, the group's timestamp is the first command of a job. */
  if (is_usable && !context->driver.is_software)
    begin_work (NULL);
  if (context != NULL && context->timer != NULL)
    ls_gl_timer_push_group (context->timer, is_usable, text, n_bytes);
  ls_inject_write (LS_ENTRY_LABEL_BEGIN, ls_inject_now (), NULL, 0, text, n_bytes);
}

static void
after_mark (const LsGlCall *call)
{
  size_t n_bytes;
  const char *text = get_text (call, &n_bytes);

  ls_inject_write (LS_ENTRY_MARK, ls_inject_now (), NULL, 0, text, n_bytes);
}

static void
after_label (const LsGlCall *call)
{
  size_t n_bytes;
  const char *text = get_text (call, &n_bytes);

  ls_gl_name_object ((uint32_t) get_details (call)[2], (uint32_t) get_details (call)[3], text,
                     n_bytes);
}

static void
after_delete (const LsGlCall *call)
{
  const uint64_t *details = get_details (call);

  ls_gl_forget_objects ((char) details[0], (const uint32_t *) (uintptr_t) details[2],
                        (int32_t) details[1]);
}

static void
after_may_flush (const LsGlCall *call)
{
  if (call->correlation != 0)
    collect (false);
}

static void
follow_mode (const LsGlCall *call)
{
  LsGlContext *context = ls_gl_current_context;

  if (context == NULL)
    return;
  if (call->role == LS_GL_END_LIST && context->is_in_primitive)
    ls_gl_listed_state |= LS_GL_OPEN_PRIMITIVE;
  context->is_in_primitive = call->role == LS_GL_BEGIN_PRIMITIVE;
  if (call->role == LS_GL_BEGIN_LIST || call->role == LS_GL_END_LIST)
    context->is_in_list = call->role == LS_GL_BEGIN_LIST;
  after_draw (call);
}

/* The first runs within the call's time, and the second after it. */
static const struct
{
  void (*before) (LsGlCall *call);
  void (*after) (const LsGlCall *call);
} roles[LS_GL_N_ROLES] = {
  [LS_GL_WORK] = { begin_work },
  [LS_GL_FILL] = { before_fill },
  [LS_GL_DRAW] = { before_draw, after_draw },
  [LS_GL_DISPATCH] = { before_draw, after_draw },
  [LS_GL_CALL_LIST] = { before_draw, after_draw },
  [LS_GL_BEGIN_PRIMITIVE] = { before_draw, follow_mode },
  [LS_GL_END_PRIMITIVE] = { NULL, follow_mode },
  [LS_GL_BEGIN_LIST] = { before_list, follow_mode },
  [LS_GL_END_LIST] = { NULL, follow_mode },
  [LS_GL_FLUSH] = { before_flush, collect_if_flushed },
  [LS_GL_MAY_FLUSH] = { before_may_flush, after_may_flush },
  [LS_GL_READ_PIXELS] = { before_read, collect_if_flushed },
  [LS_GL_BIND_FRAMEBUFFER] = { before_bind, after_may_flush },
  [LS_GL_SWAP] = { before_swap, collect_if_flushed },
  [LS_GL_MAKE_CURRENT] = { before_make_current },
  [LS_GL_DESTROY_CONTEXT] = { before_destroy },
  [LS_GL_PUSH_GROUP] = { before_group_edge, after_push },
  [LS_GL_POP_GROUP] = { before_pop, after_may_flush },
  [LS_GL_MARK] = { NULL, after_mark },
  [LS_GL_LABEL_OBJECT] = { NULL, after_label },
  [LS_GL_DELETE_OBJECTS] = { before_delete, after_delete },
  [LS_GL_FEEDBACK] = { NULL, after_feedback },
  [LS_GL_GET_STATE] = { before_get_state },
  [LS_GL_SET_STATE] = { before_set_state },
  [LS_GL_BIND_TEXTURES] = { before_bind_textures },
  [LS_GL_SWAP_INTERVAL] = { before_swap_interval },
  [LS_GL_DESTROY_SURFACE] = { before_destroy_surface },
};

/* For a draw that is skipped, and a weak reference that found our symbol where the driver has none.
 */
static uint64_t
do_nothing (void)
{
  return 0;
}

LsGlPointer
ls_gl_begin (LsGlCall *call, uint32_t index, const uint64_t *values, void *caller)
{
  LsGlPointer target = atomic_load_explicit (&ls_gl_states[index].target, memory_order_acquire);

  *call = (LsGlCall){ index, ls_gl_functions[index].role, values };
  if (call->role != LS_GL_PLAIN && is_in_role)
    call->role = LS_GL_PLAIN;
  if (target == NULL && (target = ls_gl_resolve (index, caller)) == NULL)
    {
      call->role = LS_GL_PLAIN;
      return (LsGlPointer) do_nothing;
    }
  if (call->role == LS_GL_POP_GROUP)
    ls_inject_write (LS_ENTRY_LABEL_END, ls_inject_now (), NULL, 0, NULL, 0);
  call->start_ns = ls_call_begin ();
  if (call->role == LS_GL_PLAIN)
    return target;
  is_in_role = true;
  if (roles[call->role].before != NULL)
    roles[call->role].before (call);
  return call->is_skipped ? (LsGlPointer) do_nothing : target;
}

static void
record (const LsGlCall *call)
{
  const LsGlFunction *function = &ls_gl_functions[call->index];

  for (uint32_t i = 0; i < function->n_arguments; i++)
    if (function->spaces[i] != 0)
      ls_gl_name_enumerant (function->spaces[i] - 1U, call->values[i]);
  ls_call_end (&ls_gl_states[call->index].type, call->start_ns, call->values, function->n_arguments,
               call->correlation != 0 ? &(LsCallExtras){ call->correlation } : NULL);
}

/* @result is not 0. */
static uintptr_t
follow_success (const LsGlCall *call, uintptr_t result)
{
  switch (call->role)
    {
    case LS_GL_SWAP:
      ls_inject_write (LS_ENTRY_PRESENT, ls_inject_now (), get_details (call), 1, NULL, 0);
      ls_steering_end_frame ();
      ls_gl_experiments_begin_frame ();
      break;
    case LS_GL_SWAP_INTERVAL:
      if (is_egl (call))
        ls_gl_vsync_follow_egl ((uintptr_t) get_details (call)[3], (int32_t) get_details (call)[2]);
      break;
    case LS_GL_MAKE_CURRENT:
      ls_gl_contexts_make_current (is_egl (call), (uintptr_t) get_details (call)[0],
                                   (uintptr_t) get_details (call)[1]);
      break;
    case LS_GL_CREATE_CONTEXT:
      /* One of that address may have gone unseen, with its display. */
      ls_gl_contexts_forget (0, result);
      break;
    case LS_GL_GET_ADDRESS:
      return (uintptr_t) ls_gl_offer ((const char *) (uintptr_t) get_details (call)[0],
                                      (LsGlPointer) result, call->index);
    default:
      break;
    }
  return result;
}

uintptr_t
ls_gl_end (LsGlCall *call, uintptr_t result)
{
  if (call->start_ns != 0)
    record (call);
  if (call->role == LS_GL_PLAIN)
    return result;
  if (result != 0)
    result = follow_success (call, result);
  if (roles[call->role].after != NULL)
    roles[call->role].after (call);
  is_in_role = false;
  return result;
}
