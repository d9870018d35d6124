#include "model/import/frame-logs/machine.h"

#include <math.h>
#include <string.h>

#include "model/import/frame-logs/cells.h"

#define GPU_KEY "GPU"

/* Folded names, each between spaces. */
typedef struct
{
  const char *names;
  const char *title;
} Naming;

static const Naming facts[] = {
  { " os ", "OS" },
  { " kernel ", "Kernel" },
  { " motherboard ", "Motherboard" },
  { " cpu processor ", "CPU" },
  { " cpuscheduler ", "CPU governor" },
  { " systemram ", "RAM" },
  { " ram ", "RAM (KiB)" },
  { " gpu ", GPU_KEY },
  { " gpu# ", "GPU count" },
  { " gpucoreclockmhz ", "GPU clock (MHz)" },
  { " gpumemoryclockmhz ", "GPU memory clock (MHz)" },
  { " gpumemorymb ", "GPU memory (MB)" },
  { " driver basedriverversion ", "Driver" },
  { " driverpackage ", "Driver package" },
  { " resolution ", "Resolution" },
};

/* An asterisk stands for a number. Counters are shown in this order; those whose title starts with
 * "GPU" belong to its group. */
static const Naming sensors[] = {
  { " gpuload gpuutilization ", "GPU load (%)" },
  { " gpu*util ", "GPU * load (%)" },
  { " 3dcomputeutilization gpurendercomputeutilization ", "GPU 3D and compute load (%)" },
  { " mediautilization gpumediautilization ", "GPU media load (%)" },
  { " gpucoreclock gpufrequency ", "GPU clock (MHz)" },
  { " gpu*clkmhz ", "GPU * clock (MHz)" },
  { " gputemp gputemperature ", "GPU temperature (°C)" },
  { " gpu*tempc ", "GPU * temperature (°C)" },
  { " gpupower nvpwrwapi amdpwrwapi ", "GPU power (W)" },
  { " gpuonlypwrwapi ", "GPU chip power (W)" },
  { " pcatpowertotalw ", "GPU board power (W)" },
  { " gpuvoltage ", "GPU voltage (V)" },
  { " gpufan* gpufanspeed* ", "GPU fan * (RPM)" },
  { " gpuvramused ", "GPU memory used (GiB)" },
  { " gpumemorysizeused ", "GPU memory used (bytes)" },
  { " gpumemclock gpumemoryfrequency vramfrequency ", "GPU memory clock (MHz)" },
  { " gpu*memclkmhz ", "GPU * memory clock (MHz)" },
  { " gpumemorytemperature vramtemperature ", "GPU memory temperature (°C)" },
  { " gpumemorypower vrampower ", "GPU memory power (W)" },
  { " gpupowerlimited ", "GPU limited by power" },
  { " gputemperaturelimited ", "GPU limited by temperature" },
  { " renderqueuedepth ", "GPU render queue depth" },
  { " cpuload cpuutilization cpuutil cpuusage ", "CPU load (%)" },
  { " cpumhz cpufrequency cpuclkmhz ", "CPU clock (MHz)" },
  { " cputemp cputemperature cpupackagetempc ", "CPU temperature (°C)" },
  { " cpupower cpupackagepowerw ", "CPU power (W)" },
  { " ramused ", "RAM used (GiB)" },
  { " swapused ", "Swap used (GiB)" },
  { " processrss ", "Process memory (GiB)" },
  { " batterypercentage ", "Battery (%)" },
  { " batterydrainratew ", "Battery drain (W)" },
  { " cpucoreutil* ", "CPU core * load (%)" },
};

typedef struct
{
  int column;
  LsTrack *track;
  gboolean has_started;
  double value;
  gint64 stored_ns; /* of its latest point */
  gint64 seen_ns;   /* of the latest row with that value */
} Counter;

struct _LsMachine
{
  LsTable *table;
  LsGroup *gpu_group;
  LsGroup *system_group;
  GArray *counters;
  GHashTable *known_keys;
  int fact_columns[G_N_ELEMENTS (facts)];
  gboolean has_read_facts;
};

static const Naming *
find_naming (const Naming *namings, gsize count, const char *name)
{
  g_autofree char *word = g_strconcat (" ", name, " ", NULL);

  for (gsize i = 0; i < count; i++)
    if (strstr (namings[i].names, word) != NULL)
      return &namings[i];
  return NULL;
}

/* NULL if @column is no sensor. One that is unknown here keeps the title that it has. */
static char *
dup_sensor_title (const LsColumn *column, gint64 *sort_index)
{
  const char *digits = column->name + strcspn (column->name, "0123456789");
  g_autofree char *number = g_strndup (digits, strspn (digits, "0123456789"));
  g_autoptr (GString) text = g_string_new (column->name);
  const Naming *naming = find_naming (sensors, G_N_ELEMENTS (sensors), text->str);

  if (naming == NULL && *number != '\0' && g_string_replace (text, number, "*", 1) > 0)
    naming = find_naming (sensors, G_N_ELEMENTS (sensors), text->str);
  *sort_index = naming ? naming - sensors : (gint64) G_N_ELEMENTS (sensors);
  if (naming != NULL)
    {
      g_string_replace (g_string_assign (text, naming->title), "*", number, 1);
      return g_strdup (text->str);
    }
  if (g_str_has_prefix (column->name, "gpu") || g_str_has_prefix (column->name, "vram")
      || g_str_has_prefix (column->name, "cpu"))
    return g_utf8_make_valid (column->title, -1);
  return NULL;
}

static void
add_counter (LsMachine *self, int index)
{
  const LsColumn *column = &g_array_index (self->table->columns, LsColumn, index);
  gint64 sort_index = 0;
  g_autofree char *title = column->is_taken ? NULL : dup_sensor_title (column, &sort_index);
  Counter counter = { .column = index };
  gboolean is_of_gpu;

  if (title == NULL)
    return;
  is_of_gpu = g_ascii_strncasecmp (title, GPU_KEY, strlen (GPU_KEY)) == 0
              || g_str_has_prefix (column->name, "vram");
  counter.track = ls_builder_add_track (self->table->builder, LS_LANE_COUNTER,
                                        is_of_gpu ? self->gpu_group : self->system_group, NULL);
  ls_track_set_name (counter.track, title);
  ls_track_set_sort_index (counter.track, sort_index);
  g_array_append_val (self->counters, counter);
}

LsMachine *
ls_machine_new (LsTable *table)
{
  LsMachine *self = g_new0 (LsMachine, 1);

  self->table = table;
  self->gpu_group = ls_builder_add_group (table->builder, LS_GROUP_GPU, NULL);
  self->system_group = ls_builder_add_group (table->builder, LS_GROUP_SYSTEM, NULL);
  self->counters = g_array_new (FALSE, FALSE, sizeof (Counter));
  self->known_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    self->fact_columns[i] = ls_table_take (table, facts[i].names + 1);
  for (guint i = 0; i < table->columns->len; i++)
    add_counter (self, (int) i);
  return self;
}

void
ls_machine_free (LsMachine *self)
{
  g_array_unref (self->counters);
  g_hash_table_unref (self->known_keys);
  g_free (self);
}

const LsGroup *
ls_machine_get_gpu_group (const LsMachine *self)
{
  return self->gpu_group;
}

static void
add_property (LsMachine *self, const char *key, const char *value)
{
  if (ls_cell_is_missing (value) || !g_hash_table_add (self->known_keys, g_strdup (key)))
    return;
  if (g_str_equal (key, GPU_KEY))
    {
      self->gpu_group->detail = g_utf8_make_valid (value, -1);
      ls_builder_add_gpu (self->table->builder, self->gpu_group->detail, TRUE);
    }
  else
    ls_builder_add_property (self->table->builder, key, value);
}

void
ls_machine_add_fact (LsMachine *self, const char *key, const char *value)
{
  char name[LS_CELL_NAME_BYTES];
  const Naming *naming;

  ls_cell_fold (key, name);
  naming = find_naming (facts, G_N_ELEMENTS (facts), name);
  if (*name != '\0')
    add_property (self, naming ? naming->title : key, value);
}

/* Sensors are read far less often than frames are logged, so only changes are stored. Loggers write
 * 0 for a sensor that they cannot read or have not read yet, so a counter starts at another value.
 */
static void
read_counter (const LsTable *table, Counter *counter, gint64 time_ns)
{
  double value = ls_table_get_number (table, counter->column);

  if (isnan (value) || (value == 0 && !counter->has_started))
    return;
  if (value != counter->value || time_ns < counter->stored_ns)
    {
      ls_builder_add_value (table->builder, counter->track,
                            &(LsOccurrence){ .time_ns = time_ns, .offset = table->offset }, value);
      counter->stored_ns = time_ns;
    }
  counter->has_started = TRUE;
  counter->value = value;
  counter->seen_ns = time_ns;
}

void
ls_machine_read_row (LsMachine *self, gint64 time_ns)
{
  for (gsize i = 0; i < G_N_ELEMENTS (facts) && !self->has_read_facts; i++)
    add_property (self, facts[i].title, ls_table_get_text (self->table, self->fact_columns[i]));
  self->has_read_facts = TRUE;
  for (guint i = 0; i < self->counters->len; i++)
    read_counter (self->table, &g_array_index (self->counters, Counter, i), time_ns);
}

void
ls_machine_finish (LsMachine *self)
{
  for (guint i = 0; i < self->counters->len; i++)
    {
      const Counter *counter = &g_array_index (self->counters, Counter, i);

      if (counter->seen_ns > counter->stored_ns)
        ls_builder_add_value (
            self->table->builder, counter->track,
            &(LsOccurrence){ .time_ns = counter->seen_ns, .offset = LS_NO_OFFSET }, counter->value);
    }
}
