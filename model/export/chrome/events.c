#include <math.h>
#include <xxhash.h>

#include "model/base/varint.h"
#include "model/export/chrome/directory-json.h"
#include "model/export/chrome/own-fields.h"
#include "model/export/chrome/strict-json.h"
#include "model/export/chrome/writer-private.h"
#include "model/export/json-writer.h"

#define NS_PER_US 1000

typedef struct
{
  LsChromeWriter *writer;
  const LsRow *row;
  const LsBlock *block;
  LsLinkDirection direction;
} Linking;

/* As microseconds with all three decimals, never through a double. */
static void
append_time (GString *out, const char *member, gint64 time_ns)
{
  g_string_append (out, member);
  ls_json_append_unsigned (out, (guint64) time_ns / NS_PER_US);
  if (time_ns % NS_PER_US == 0)
    return;
  g_string_append_c (out, '.');
  for (int place = NS_PER_US / 10; place > 0; place /= 10)
    g_string_append_c (out, (char) ('0' + time_ns / place % 10));
}

void
ls_chrome_open_event (LsChromeWriter *self, char phase, const char *name,
                      const LsChromeThread *thread, gint64 time_ns)
{
  g_string_append_c (g_string_append (self->out, ",\n{\"ph\":\""), phase);
  ls_json_append_string (g_string_append (self->out, "\",\"name\":"), name);
  ls_json_append_unsigned (g_string_append (self->out, ",\"pid\":"), thread->pid);
  ls_json_append_unsigned (g_string_append (self->out, ",\"tid\":"), thread->tid);
  append_time (self->out, ",\"ts\":", time_ns);
}

static void
close_event (GString *out, const guint64 *fields, guint count)
{
  while (count > 0 && fields[count - 1] == 0)
    count--;
  g_string_append (out, ",\"ls\":[");
  for (guint i = 0; i < count; i++)
    ls_json_append_unsigned (i > 0 ? g_string_append_c (out, ',') : out, fields[i]);
  g_string_append (out, "]}");
}

static gboolean
has_value (const LsEvent *event)
{
  return !(event->flags & LS_EVENT_INCOMPLETE) && isfinite (ls_double_of_bits (event->value));
}

static void
append_made_args (LsChromeWriter *self, LsRowRole role, const LsEvent *event)
{
  const char *other = ls_capture_get_name (self->capture, event->parent_label);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (role == LS_ROW_VALUES && has_value (event))
    g_string_append_printf (
        self->out, "\"value\":%s",
        g_ascii_dtostr (number, sizeof number, ls_double_of_bits (event->value)));
  else if (role == LS_ROW_STATES && event->parent_label != 0)
    ls_json_append_string (g_string_append (self->out, "\"woken by\":"), other);
  else if (role == LS_ROW_SAMPLES)
    {
      ls_json_append_string (g_string_append (self->out, "\"event\":"), other);
      ls_json_append_unsigned (g_string_append (self->out, ",\"weight\":"), event->value);
    }
}

/* Viewers expect every event to have arguments, if only empty ones. */
static void
append_args (LsChromeWriter *self, LsRowRole role, const LsEvent *event)
{
  const guint32 numbers[] = { event->args, event->end_args };

  g_string_append (self->out, ",\"args\":{");
  if (ls_event_has_made_args (role, event))
    append_made_args (self, role, event);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers) && !ls_event_has_made_args (role, event); i++)
    {
      const char *json = ls_args_reader_get (self->args, numbers[i]);

      if (json != NULL)
        ls_json_append_strict_members (self->out, json);
    }
  g_string_append_c (self->out, '}');
}

static char
choose_phase (LsRowRole role, const LsEvent *event)
{
  if (role == LS_ROW_VALUES)
    return has_value (event) ? 'C' : 'i';
  if (role == LS_ROW_ASYNC)
    return 'b';
  return ls_row_role_has_moments (role) ? 'i' : 'X';
}

static const char *
choose_name (const LsChromeWriter *self, const LsRow *row, const LsEvent *event)
{
  if (row->role == LS_ROW_VALUES)
    return has_value (event) ? ls_chrome_threads_get (&self->threads, row)->name : "not measured";
  if (event->label == 0 && row->role == LS_ROW_CORE)
    return "idle";
  return event->label == 0 && row->role == LS_ROW_SAMPLES
             ? "sample"
             : ls_capture_get_name (self->capture, event->label);
}

/* The halves of an async slice are paired by category and id. Those of one row never overlap. */
static void
append_category (LsChromeWriter *self, const LsRow *row, const LsEvent *event)
{
  const char *category = ls_capture_get_category (self->capture, event->label);

  if (*category == '\0' && row->role == LS_ROW_ASYNC)
    category = ls_chrome_threads_get (&self->threads, row)->name;
  if (*category != '\0')
    ls_json_append_string (g_string_append (self->out, ",\"cat\":"), category);
  if (row->role == LS_ROW_ASYNC)
    g_string_append_printf (self->out, ",\"id\":\"0x%x\"", row->id + 1);
}

static void
append_event (LsChromeWriter *self, const LsRow *row, const LsEvent *event)
{
  const LsChromeThread *thread = ls_chrome_threads_get (&self->threads, row);
  const char *name = choose_name (self, row, event);
  char phase = choose_phase (row->role, event);
  guint32 stack = event->stack < self->capture->stacks->len ? event->stack : 0;
  guint64 fields[LS_N_OWN_FIELDS] = { (guint64) row->id + 1,
                                      event->label,
                                      event->parent_label,
                                      event->flags,
                                      row->role == LS_ROW_VALUES ? 0 : event->value,
                                      stack,
                                      phase == 'X' ? 0
                                                   : (guint64) (event->end_ns - event->start_ns) };

  ls_chrome_open_event (self, phase, name, thread, event->start_ns);
  if (phase == 'X')
    append_time (self->out, ",\"dur\":", event->end_ns - event->start_ns);
  else if (phase == 'i')
    g_string_append (self->out, ",\"s\":\"t\"");
  append_category (self, row, event);
  if (stack != 0)
    ls_json_append_unsigned (g_string_append (self->out, ",\"sf\":"), stack);
  append_args (self, row->role, event);
  close_event (self->out, fields, LS_N_OWN_FIELDS);
  if (phase != 'b')
    return;
  ls_chrome_open_event (self, 'e', name, thread, event->end_ns);
  append_category (self, row, event);
  close_event (g_string_append (self->out, ",\"args\":{}"), NULL, 0);
}

/* Both halves know both ends, and so come to the same id. */
static void
append_link (const LsLink *link, gpointer data)
{
  const Linking *linking = data;
  LsChromeWriter *self = linking->writer;
  gboolean is_start = linking->direction == LS_LINKS_OUTGOING;
  const LsEventId ends[] = { is_start ? link->own : link->other,
                             is_start ? link->other : link->own };
  guint64 fields[LS_N_OWN_LINK_FIELDS] = { (guint64) ls_event_id_get_row (ends[0]) + 1,
                                           ls_event_id_get_index (ends[0]),
                                           ls_event_id_get_row (ends[1]),
                                           ls_event_id_get_index (ends[1]), link->kind };

  ls_chrome_open_event (
      self, is_start ? 's' : 'f', link->kind == LS_LINK_SUBMISSION ? "submission" : "flow",
      ls_chrome_threads_get (&self->threads, linking->row),
      linking->block->start_ns[ls_event_id_get_index (link->own) % LS_BLOCK_EVENTS]);
  g_string_append_printf (
      self->out, ",\"cat\":\"link\",\"id\":\"0x%" G_GINT64_MODIFIER "x\"%s,\"args\":{}",
      (guint64) XXH3_64bits (ends, sizeof ends), is_start ? "" : ",\"bp\":\"e\"");
  close_event (self->out, fields, is_start ? LS_N_OWN_LINK_FIELDS : 0);
}

void
ls_chrome_append_block (LsChromeWriter *self, const LsRow *row, guint32 index)
{
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);
  g_autofree LsEvent *events = block ? ls_block_dup_events (block) : NULL;
  LsEventId first = ls_event_id (row, index * LS_BLOCK_EVENTS);

  if (block == NULL)
    return;
  for (guint i = 0; i < block->count; i++)
    append_event (self, row, &events[i]);
  for (LsLinkDirection direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    ls_capture_foreach_link (self->capture, direction, first, first + block->count - 1, append_link,
                             &(Linking){ self, row, block, direction });
}
