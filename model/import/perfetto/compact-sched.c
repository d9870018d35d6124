/* Switches and wakeups in columns of packed numbers, with times as steps. */
#include "model/import/perfetto/ftrace-private.h"

enum
{
  COMPACT_NAME = 5,
  COMPACT_WAKING_FLAGS = 12
};
enum
{
  TIME_STEP,
  TID,
  PRIORITY,
  NAME_INDEX,
  EXTRA,
  N_COLUMNS
};

/* The extra column is the state of the thread that is left, or the woken thread's processor. */
static const guint32 switch_fields[N_COLUMNS] = { 1, 3, 4, 6, 2 };
static const guint32 waking_fields[N_COLUMNS] = { 7, 8, 10, 11, 9 };

typedef struct
{
  LsWireNumbers columns[N_COLUMNS];
  guint64 timestamp;
  gboolean has_row;
} Rows;

static void
next_row (Rows *rows, const LsPerfettoPacket *packet)
{
  guint n_values = 0;

  for (guint i = 0; i < N_COLUMNS; i++)
    n_values += ls_wire_numbers_next (&rows->columns[i]);
  rows->has_row = n_values == N_COLUMNS;
  rows->timestamp += rows->columns[TIME_STEP].value;
  if (n_values > 0 && !rows->has_row)
    ls_perfetto_complain (packet, LS_PROBLEM_DAMAGED_TEXT, NULL);
}

static Rows
open_rows (const LsPerfettoPacket *packet, LsReader compact, const guint32 *fields)
{
  Rows rows = { 0 };

  for (guint i = 0; i < N_COLUMNS; i++)
    rows.columns[i] = ls_wire_iterate (compact, fields[i], LS_WIRE_VARINT);
  next_row (&rows, packet);
  return rows;
}

static const char *
get_name (const Rows *rows, const GPtrArray *names)
{
  guint64 index = rows->columns[NAME_INDEX].value;

  return index < names->len ? g_ptr_array_index (names, index) : "";
}

static void
add_switch (const LsPerfettoBundle *bundle, LsPerfettoCore *core, const Rows *rows,
            const GPtrArray *names)
{
  gint64 previous = core->is_known ? core->tid : LS_UNKNOWN_ID;
  gint64 next = (gint32) rows->columns[TID].value;
  const LsKernelField fields[] = {
    ls_kernel_number_field ("prev_pid", previous),
    ls_kernel_number_field ("prev_state", (gint64) rows->columns[EXTRA].value),
    { "next_comm", get_name (rows, names), 0, ls_field_code_of ("next_comm") },
    ls_kernel_number_field ("next_pid", next),
    ls_kernel_number_field ("next_prio", (gint32) rows->columns[PRIORITY].value),
  };

  ls_perfetto_bundle_add_event (bundle, rows->timestamp,
                                &(LsKernelEvent){ "sched_switch", .memo = bundle->switch_memo,
                                                  .tid = previous, .fields = fields,
                                                  .n_fields = G_N_ELEMENTS (fields) });
  core->is_known = TRUE;
  core->tid = next;
}

static void
add_waking (const LsPerfettoBundle *bundle, const LsPerfettoCore *core, const Rows *rows,
            const GPtrArray *names, guint64 flags)
{
  const LsKernelField fields[] = {
    { "comm", get_name (rows, names), 0, ls_field_code_of ("comm") },
    ls_kernel_number_field ("pid", (gint32) rows->columns[TID].value),
    ls_kernel_number_field ("prio", (gint32) rows->columns[PRIORITY].value),
    ls_kernel_number_field ("target_cpu", (gint32) rows->columns[EXTRA].value),
    ls_kernel_number_field ("common_flags", (gint64) flags),
  };

  ls_perfetto_bundle_add_event (bundle, rows->timestamp,
                                &(LsKernelEvent){ "sched_waking", .memo = bundle->waking_memo,
                                                  .tid = core->is_known ? core->tid : LS_UNKNOWN_ID,
                                                  .fields = fields,
                                                  .n_fields = G_N_ELEMENTS (fields) });
}

void
ls_perfetto_bundle_add_compact (const LsPerfettoBundle *self, LsPerfettoCore *core,
                                LsReader compact)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  Rows switches = open_rows (self->packet, compact, switch_fields);
  Rows wakings = open_rows (self->packet, compact, waking_fields);
  /* Old recorders lack this column. */
  LsWireNumbers flags = ls_wire_iterate (compact, COMPACT_WAKING_FLAGS, LS_WIRE_VARINT);

  for (LsReader name; ls_wire_next_bytes (&compact, COMPACT_NAME, &name);)
    g_ptr_array_add (names, ls_wire_dup_text (name));
  if (compact.failed)
    ls_perfetto_complain (self->packet, LS_PROBLEM_DAMAGED_TEXT, NULL);
  /* In order of time, because the waker is the thread that runs then. */
  while (switches.has_row || wakings.has_row)
    if (!wakings.has_row || (switches.has_row && switches.timestamp < wakings.timestamp))
      {
        add_switch (self, core, &switches, names);
        next_row (&switches, self->packet);
      }
    else
      {
        add_waking (self, core, &wakings, names, ls_wire_numbers_next (&flags) ? flags.value : 0);
        next_row (&wakings, self->packet);
      }
}
