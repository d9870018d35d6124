#include "model/builder/nester.h"

#include "model/builder/packer.h"

/* More stacks than this, and the slices are concurrent tasks rather than calls. They are then
 * packed without nesting, which keeps the search for a place short. */
#define MAX_STACKS 8

typedef enum
{
  SLICES,
  API_CALLS,
  N_SIDES
} Side;

typedef struct
{
  gint64 end_ns;
  guint32 label;
  guint32 name;
  Side side;
} OpenSlice;

typedef struct
{
  guint32 on_side[N_SIDES];
} Tally;

typedef struct
{
  OpenSlice *open;
  gsize n_open;
  gsize capacity;
  Tally depth;
  Tally *by_name;
  GPtrArray *writers[N_SIDES]; /* by depth */
} Stack;

struct _LsNester
{
  LsRowContext *context;
  Stack stacks[MAX_STACKS];
  guint n_stacks; /* used by this thread */
  LsPacker leftovers[N_SIDES];
};

LsNester *
ls_nester_new (LsRowContext *context)
{
  LsNester *self = g_new0 (LsNester, 1);

  self->context = context;
  for (guint side = 0; side < N_SIDES; side++)
    {
      ls_packer_init (&self->leftovers[side], context, LS_ROW_OVERLAPPING);
      for (guint i = 0; i < MAX_STACKS; i++)
        self->stacks[i].writers[side] = g_ptr_array_new ();
    }
  return self;
}

void
ls_nester_free (LsNester *self)
{
  for (guint i = 0; i < MAX_STACKS; i++)
    {
      g_free (self->stacks[i].open);
      g_free (self->stacks[i].by_name);
      for (guint side = 0; side < N_SIDES; side++)
        g_ptr_array_unref (self->stacks[i].writers[side]);
    }
  g_free (self);
}

/* Returns the innermost slice still open at @time_ns, or NULL. */
static inline const OpenSlice *
close_until (Stack *stack, gint64 time_ns)
{
  for (; stack->n_open > 0; stack->n_open--)
    {
      const OpenSlice *top = &stack->open[stack->n_open - 1];

      if (top->end_ns > time_ns)
        return top;
      stack->depth.on_side[top->side]--;
      stack->by_name[top->name].on_side[top->side]--;
    }
  return NULL;
}

static Stack *
add_stack (LsNester *self)
{
  Stack *stack = &self->stacks[self->n_stacks++];

  if (stack->by_name == NULL)
    stack->by_name = g_new0 (Tally, ls_interner_get_count (self->context->capture->strings));
  return stack;
}

/* The first stack whose top encloses the slice, else the first empty one, else NULL. */
static inline Stack *
find_stack (LsNester *self, LsEvent *event)
{
  Stack *empty = NULL;

  for (Stack *stack = self->stacks; stack < self->stacks + self->n_stacks; stack++)
    {
      const OpenSlice *top = close_until (stack, event->start_ns);

      if (top != NULL
          && (top->end_ns >= event->end_ns
              || (stack == self->stacks && event->flags & LS_EVENT_INCOMPLETE)))
        {
          event->end_ns = MIN (event->end_ns, top->end_ns);
          event->parent_label = top->label;
          return stack;
        }
      if (top == NULL && empty == NULL)
        empty = stack;
    }
  return empty == NULL && self->n_stacks < MAX_STACKS ? add_stack (self) : empty;
}

static inline guint8
find_recursion (const Tally *same_name, Side side)
{
  if (same_name->on_side[SLICES] + same_name->on_side[API_CALLS] == 0)
    return 0;
  if (side == API_CALLS && same_name->on_side[API_CALLS] == 0)
    return LS_EVENT_RECURSIVE | LS_EVENT_OUTERMOST_CALL;
  return LS_EVENT_RECURSIVE;
}

static inline void
push (Stack *stack, OpenSlice slice)
{
  if (stack->n_open == stack->capacity)
    {
      stack->capacity = MAX (16, stack->capacity * 2);
      stack->open = g_renew (OpenSlice, stack->open, stack->capacity);
    }
  stack->open[stack->n_open++] = slice;
  stack->depth.on_side[slice.side]++;
  stack->by_name[slice.name].on_side[slice.side]++;
}

LsEventId
ls_nester_add (LsNester *self, LsEvent *event, gboolean *overlaps)
{
  const LsLabel *label = ls_capture_get_label (self->context->capture, event->label);
  Side side = label->kind == LS_LABEL_API_CALL ? API_CALLS : SLICES;
  Stack *stack = find_stack (self, event);
  guint32 depth;

  *overlaps = stack == NULL || (stack != self->stacks && stack->n_open == 0);
  if (stack == NULL)
    return ls_packer_add (&self->leftovers[side], event);

  depth = stack->depth.on_side[side];
  if (depth == stack->writers[side]->len)
    g_ptr_array_add (stack->writers[side],
                     ls_row_writer_new (self->context,
                                        stack == self->stacks ? LS_ROW_NESTED : LS_ROW_OVERLAPPING,
                                        depth));
  event->flags |= find_recursion (&stack->by_name[label->name], side);
  push (stack, (OpenSlice){ event->end_ns, event->label, label->name, side });
  return ls_row_writer_add (g_ptr_array_index (stack->writers[side], depth), event);
}

static void
finish_side (LsNester *self, Side side, LsLane *lane)
{
  for (guint i = 0; i < self->n_stacks; i++)
    {
      GPtrArray *writers = self->stacks[i].writers[side];

      for (guint depth = 0; depth < writers->len; depth++)
        ls_row_writer_finish (g_ptr_array_index (writers, depth), lane);
      g_ptr_array_set_size (writers, 0);
    }
  ls_packer_finish (&self->leftovers[side], lane);
}

void
ls_nester_finish (LsNester *self, LsLane *thread_lane, LsLane *api_lane)
{
  finish_side (self, SLICES, thread_lane);
  finish_side (self, API_CALLS, api_lane);
  for (; self->n_stacks > 0; self->n_stacks--)
    close_until (&self->stacks[self->n_stacks - 1], G_MAXINT64);
}
