#include "tests/benchmark-inputs.h"

#include <string.h>

#include "model/base/varint.h"
#include "model/import/perfetto/envelope.h"
#include "tests/dat-writer.h"

#define SEED 1
#define PID 1000
#define N_THREADS 16
#define N_NAMES 2000
#define N_CPUS 2
#define MAX_DEPTH 8
#define MAX_STEP_NS 5000
#define N_ARGUMENT_VALUES 4096
#define EVENTS_PER_FLUSH 128
#define OWN_CLOCK 64
#define COMM_BYTES 16
#define PAGE_HEADER_BYTES 16
#define MAX_RECORD_BYTES 68

static void
put_number (GByteArray *out, guint field, guint64 value)
{
  ls_write_varint (out, field << 3 | LS_WIRE_VARINT);
  ls_write_varint (out, value);
}

static void
put_text (GByteArray *out, guint field, const char *text)
{
  ls_write_varint (out, field << 3 | LS_WIRE_BYTES);
  ls_write_string (out, text);
}

/* As recorders do, it leaves four bytes for the length. Returns where the content starts. */
static guint
open_message (GByteArray *out, guint field)
{
  ls_write_varint (out, field << 3 | LS_WIRE_BYTES);
  return g_byte_array_set_size (out, out->len + 4)->len;
}

static void
close_message (GByteArray *out, guint start)
{
  for (guint i = 0; i < 4; i++)
    out->data[start - 4 + i] = (guint8) (((out->len - start) >> 7 * i & 0x7f) | (i < 3 ? 0x80 : 0));
}

#define IN_MESSAGE(out, field)                                                                     \
  for (guint start_##field = open_message (out, field); start_##field != 0;                        \
       close_message (out, start_##field), start_##field = 0)

static void
flush (GByteArray *bytes, FILE *out)
{
  g_assert_cmpuint (fwrite (bytes->data, 1, bytes->len, out), ==, bytes->len);
  g_byte_array_set_size (bytes, 0);
}

enum
{
  PACKET = 1,
  CLOCK = 1,
  THREAD = 4,
  EVENT_DEFAULTS = 11,
  CATEGORY = 1,
  NAME = 2,
  ANNOTATION_NAME = 3,
  ANNOTATION = 4,
  FTRACE_EVENT = 2
};

static void
put_interned (GByteArray *out, guint kind, guint id, const char *prefix)
{
  g_autofree char *text = g_strdup_printf ("%s%u", prefix, id);

  IN_MESSAGE (out, kind)
  {
    put_number (out, 1, id);
    put_text (out, 2, text);
  }
}

static void
put_sequence_start (GByteArray *out, guint sequence)
{
  IN_MESSAGE (out, PACKET)
  {
    put_number (out, LS_PACKET_SEQUENCE, sequence);
    put_number (out, LS_PACKET_FLAGS, 1);
    IN_MESSAGE (out, LS_PACKET_DEFAULTS)
    {
      put_number (out, LS_PACKET_CLOCK, OWN_CLOCK);
      IN_MESSAGE (out, EVENT_DEFAULTS) { put_number (out, 11, sequence); }
    }
    IN_MESSAGE (out, LS_PACKET_CLOCK_SNAPSHOT)
    {
      IN_MESSAGE (out, CLOCK) { put_number (out, 1, 6); }
      IN_MESSAGE (out, CLOCK)
      {
        put_number (out, 1, OWN_CLOCK);
        put_number (out, 3, TRUE);
      }
    }
  }
  IN_MESSAGE (out, PACKET)
  {
    put_number (out, LS_PACKET_SEQUENCE, sequence);
    IN_MESSAGE (out, LS_PACKET_TRACK)
    {
      put_number (out, 1, sequence);
      IN_MESSAGE (out, THREAD)
      {
        put_number (out, 1, PID);
        put_number (out, 2, PID + sequence);
      }
    }
    IN_MESSAGE (out, LS_PACKET_INTERNED_DATA)
    {
      put_interned (out, CATEGORY, 1, "engine");
      put_interned (out, ANNOTATION_NAME, 1, "index");
      for (guint id = 1; id <= N_NAMES; id++)
        put_interned (out, NAME, id, "Engine::Subsystem::step");
    }
  }
}

/* Early names are the common ones. */
static guint
pick_name (GRand *dice)
{
  return (guint) g_rand_int_range (dice, 0, g_rand_int_range (dice, 1, N_NAMES)) + 1;
}

static gboolean
opens_slice (GRand *dice, guint depth)
{
  return depth == 0 || (depth < MAX_DEPTH && g_rand_boolean (dice));
}

static void
put_track_event (GByteArray *out, GRand *dice, guint sequence, gboolean begins)
{
  IN_MESSAGE (out, PACKET)
  {
    put_number (out, LS_PACKET_TIME, g_rand_int_range (dice, 1, MAX_STEP_NS));
    put_number (out, LS_PACKET_FLAGS, 2);
    IN_MESSAGE (out, LS_PACKET_TRACK_EVENT)
    {
      put_number (out, 9, begins ? 1 : 2);
      if (!begins)
        continue;
      put_number (out, 3, 1);
      put_number (out, 10, pick_name (dice));
      if (g_rand_boolean (dice))
        IN_MESSAGE (out, ANNOTATION)
        {
          put_number (out, 1, 1);
          put_number (out, 4, g_rand_int_range (dice, 0, N_ARGUMENT_VALUES));
        }
    }
    put_number (out, LS_PACKET_SEQUENCE, sequence);
    put_number (out, LS_PACKET_WRITER_PID, PID);
  }
}

guint64
ls_write_track_events (guint64 n_events, FILE *out)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint64 n_written = 0;

  for (guint sequence = 1; sequence <= N_THREADS; sequence++)
    put_sequence_start (bytes, sequence);
  for (guint turn = 0; n_written < n_events; turn++)
    {
      for (guint i = 0, depth = 0; i < EVENTS_PER_FLUSH || depth > 0; i++, n_written++)
        {
          gboolean begins = opens_slice (dice, depth);

          put_track_event (bytes, dice, turn % N_THREADS + 1, begins);
          depth = begins ? depth + 1 : depth - 1;
        }
      flush (bytes, out);
    }
  return n_written;
}

/* Numbered as in Perfetto. */
typedef enum
{
  MARKER = 3,
  SWITCH = 4,
  WAKING = 20,
  INTERRUPT = 36
} Kind;

typedef struct
{
  Kind kind;
  guint step_ns;
  guint tid;
  guint other; /* a thread or an interrupt */
  char text[32];
} KernelEvent;

typedef struct
{
  GRand *dice;
  guint cpu;
  guint64 n_left;
  guint n_open;  /* slices */
  guint running; /* of this processor's own threads */
  guint depths[N_THREADS];
} Core;

/* The last events close what is open. */
static Kind
choose_kind (Core *core)
{
  static const Kind kinds[] = { SWITCH, SWITCH, SWITCH, WAKING, WAKING,
                                MARKER, MARKER, MARKER, MARKER, INTERRUPT };

  if (core->n_left > core->n_open + 1)
    return kinds[g_rand_int_range (core->dice, 0, G_N_ELEMENTS (kinds))];
  while (core->n_open > 0 && core->depths[core->running] == 0)
    core->running = (core->running + 1) % N_THREADS;
  return core->n_open > 0 ? MARKER : INTERRUPT;
}

static KernelEvent
make_kernel_event (Core *core)
{
  Kind kind = choose_kind (core);
  guint first_tid = PID + core->cpu * N_THREADS;
  guint other = (core->running + g_rand_int_range (core->dice, 1, N_THREADS)) % N_THREADS;
  KernelEvent event = { kind, g_rand_int_range (core->dice, 1, MAX_STEP_NS),
                        first_tid + core->running, first_tid + other, "worker" };
  guint *depth = &core->depths[core->running];

  if (kind == SWITCH)
    core->running = other;
  else if (kind == MARKER && core->n_left > core->n_open + 1 && opens_slice (core->dice, *depth))
    {
      g_snprintf (event.text, sizeof event.text, "B|%u|Engine::step%u\n", PID,
                  pick_name (core->dice));
      ++*depth;
      core->n_open++;
    }
  else if (kind == MARKER)
    {
      g_snprintf (event.text, sizeof event.text, "E|%u\n", PID);
      --*depth;
      core->n_open--;
    }
  core->n_left--;
  return event;
}

static void
put_ftrace_event (GByteArray *out, const KernelEvent *event, guint64 time_ns)
{
  guint kind = event->kind;

  put_number (out, 1, time_ns);
  put_number (out, 2, event->tid);
  IN_MESSAGE (out, kind)
  {
    if (kind == MARKER)
      put_text (out, 2, event->text);
    else if (kind == INTERRUPT)
      {
        put_number (out, 1, event->other);
        put_text (out, 2, event->text);
      }
    else
      {
        put_text (out, 1, event->text);
        put_number (out, 2, kind == SWITCH ? event->tid : event->other);
        put_number (out, 3, 120);
        put_number (out, 4, 1);
      }
    if (kind == SWITCH)
      {
        put_text (out, 5, event->text);
        put_number (out, 6, event->other);
        put_number (out, 7, 120);
      }
  }
}

guint64
ls_write_ftrace_packets (guint64 n_events, FILE *out)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  for (guint cpu = 0; cpu < N_CPUS; cpu++)
    {
      Core core = { dice, cpu, n_events / N_CPUS };

      for (guint64 time_ns = 0; core.n_left > 0; flush (bytes, out))
        IN_MESSAGE (bytes, PACKET)
        {
          put_number (bytes, LS_PACKET_SEQUENCE, 1);
          IN_MESSAGE (bytes, LS_PACKET_FTRACE)
          {
            put_number (bytes, 1, cpu);
            for (guint i = 0; i < EVENTS_PER_FLUSH && core.n_left > 0; i++)
              {
                KernelEvent event = make_kernel_event (&core);

                time_ns += event.step_ns;
                IN_MESSAGE (bytes, FTRACE_EVENT) { put_ftrace_event (bytes, &event, time_ns); }
              }
          }
        }
    }
  return n_events / N_CPUS * N_CPUS;
}

#define FIELD(declaration, offset, size)                                                           \
  "\tfield:" declaration ";\toffset:" #offset ";\tsize:" #size ";\tsigned:0;\n"
#define FORMAT(name, id, fields)                                                                   \
  "name: " name "\nID: " #id "\nformat:\n" FIELD ("unsigned short common_type", 0, 2)              \
      FIELD ("unsigned char common_flags", 2, 1) FIELD ("int common_pid", 4, 4) "\n" fields "\n"

static const LsDatDialect dialect = { 6, FALSE, 8, "none" };
static const char *const formats[] = {
  FORMAT ("print", 3, FIELD ("unsigned long ip", 8, 8) FIELD ("char buf[]", 16, 0)),
  FORMAT ("sched_switch", 4,
          FIELD ("char prev_comm[16]", 8, 16) FIELD ("pid_t prev_pid", 24, 4)
              FIELD ("int prev_prio", 28, 4) FIELD ("long prev_state", 32, 8)
                  FIELD ("char next_comm[16]", 40, 16) FIELD ("pid_t next_pid", 56, 4)
                      FIELD ("int next_prio", 60, 4)),
  FORMAT ("sched_waking", 20,
          FIELD ("char comm[16]", 8, 16) FIELD ("pid_t pid", 24, 4) FIELD ("int prio", 28, 4)
              FIELD ("int target_cpu", 32, 4)),
  FORMAT ("irq_handler_entry", 36, FIELD ("int irq", 8, 4) FIELD ("__data_loc char[] name", 12, 4)),
  NULL,
};

static void
put_fixed (GByteArray *out, guint64 number, guint size)
{
  number = GUINT64_TO_LE (number);
  g_byte_array_append (out, (const guint8 *) &number, size);
}

static void
put_task (GByteArray *out, const KernelEvent *event, guint tid)
{
  g_byte_array_append (out, (const guint8 *) event->text, COMM_BYTES);
  put_fixed (out, tid, 4);
  put_fixed (out, 120, 4);
}

static void
put_record (GByteArray *out, const KernelEvent *event)
{
  guint start = out->len;

  put_fixed (out, event->step_ns << 5, 4);
  put_fixed (out, event->kind, 4);
  put_fixed (out, event->tid, 4);
  if (event->kind == MARKER)
    put_fixed (out, 0xffffffff81000010, 8);
  else if (event->kind == INTERRUPT)
    {
      put_fixed (out, event->other, 4);
      put_fixed (out, (strlen (event->text) + 1) << 16 | 16, 4);
    }
  else
    {
      put_task (out, event, event->kind == SWITCH ? event->tid : event->other);
      put_fixed (out, 1, event->kind == SWITCH ? 8 : 4);
    }
  if (event->kind == SWITCH)
    put_task (out, event, event->other);
  else if (event->kind != WAKING)
    ls_dat_put_name (out, event->text);
  ls_dat_pad (out, 4);
  /* The header's low bits count the words that follow it. */
  out->data[start] |= (out->len - start) / 4 - 1;
}

static GByteArray *
make_pages (Core *core)
{
  GByteArray *pages = g_byte_array_new ();
  g_autoptr (GByteArray) records = g_byte_array_new ();

  for (guint64 time_ns = 0; core->n_left > 0; g_byte_array_set_size (records, 0))
    {
      guint start = pages->len;

      put_fixed (pages, time_ns, 8);
      while (core->n_left > 0
             && PAGE_HEADER_BYTES + records->len + MAX_RECORD_BYTES <= LS_DAT_TEST_PAGE_BYTES)
        {
          KernelEvent event = make_kernel_event (core);

          time_ns += event.step_ns;
          put_record (records, &event);
        }
      put_fixed (pages, records->len, 8);
      g_byte_array_append (pages, records->data, records->len);
      g_byte_array_set_size (pages, start + LS_DAT_TEST_PAGE_BYTES);
      memset (pages->data + start + PAGE_HEADER_BYTES + records->len, 0,
              LS_DAT_TEST_PAGE_BYTES - PAGE_HEADER_BYTES - records->len);
    }
  return pages;
}

guint64
ls_write_trace_dat (guint64 n_events, FILE *out)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  g_autoptr (GByteArray) first = make_pages (&(Core){ dice, 0, n_events / N_CPUS });
  g_autoptr (GByteArray) second = make_pages (&(Core){ dice, 1, n_events / N_CPUS });
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (ls_dat_write (
      &dialect,
      &(LsDatRecording){
          formats, "ffffffff81000000 t tracing_mark_write\n", "", "", { first, second } }));

  flush (file, out);
  return n_events / N_CPUS * N_CPUS;
}
