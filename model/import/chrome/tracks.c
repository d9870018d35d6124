#include "model/import/chrome/tracks.h"

#include "model/base/decimal.h"

typedef struct _LsChromeProcess
{
  char *id;
  char *name;
  char *labels;
  gint64 sort_index;
  LsGroup *group; /* each made when first needed */
  LsGroup *gpu_group;
} Process;

typedef struct
{
  char *id;
  char *name;
  gboolean is_used;
} Device;

struct _LsChromeTracks
{
  LsBuilder *builder;
  GString *key; /* scratch space */
  LsInterner *process_keys;
  GPtrArray *processes;
  LsInterner *thread_keys;
  GPtrArray *threads;
  LsInterner *named_keys;
  GPtrArray *named_tracks;
  LsTrack *global_marks;
  GPtrArray *devices;

  /* Events come in runs of one thread. */
  LsChromeThread *latest;
  GString *latest_pid;
  GString *latest_tid;
};

static void
free_process (gpointer data)
{
  Process *process = data;

  g_free (process->id);
  g_free (process->name);
  g_free (process->labels);
  g_free (process);
}

static void
free_thread (gpointer data)
{
  LsChromeThread *thread = data;

  g_free (thread->id);
  g_free (thread->name);
  g_free (thread);
}

static void
free_device (gpointer data)
{
  Device *device = data;

  g_free (device->id);
  g_free (device->name);
  g_free (device);
}

LsChromeTracks *
ls_chrome_tracks_new (LsBuilder *builder)
{
  LsChromeTracks *self = g_new0 (LsChromeTracks, 1);

  self->builder = builder;
  self->key = g_string_new (NULL);
  self->process_keys = ls_interner_new ();
  self->processes = g_ptr_array_new_with_free_func (free_process);
  self->thread_keys = ls_interner_new ();
  self->threads = g_ptr_array_new_with_free_func (free_thread);
  self->named_keys = ls_interner_new ();
  self->named_tracks = g_ptr_array_new ();
  self->devices = g_ptr_array_new_with_free_func (free_device);
  self->latest_pid = g_string_new (NULL);
  self->latest_tid = g_string_new (NULL);
  return self;
}

void
ls_chrome_tracks_free (LsChromeTracks *self)
{
  g_string_free (self->key, TRUE);
  ls_interner_free (self->process_keys);
  g_ptr_array_unref (self->processes);
  ls_interner_free (self->thread_keys);
  g_ptr_array_unref (self->threads);
  ls_interner_free (self->named_keys);
  g_ptr_array_unref (self->named_tracks);
  g_ptr_array_unref (self->devices);
  g_string_free (self->latest_pid, TRUE);
  g_string_free (self->latest_tid, TRUE);
  g_free (self);
}

/* NULL if there is nothing but white space. */
static char *
dup_trimmed (const LsJsonValue *value)
{
  g_autofree char *text = ls_json_dup_text (value);

  return text && *g_strstrip (text) ? g_steal_pointer (&text) : NULL;
}

/* Ids are compared as text without quotes, since one file may write both 7 and "7". */
static guint32
intern_key (LsChromeTracks *self, LsInterner *keys, const LsJsonValue *pid, const char *rest,
            gsize rest_length)
{
  g_string_truncate (self->key, 0);
  g_string_append_len (self->key, pid->text, pid->length);
  g_string_append_c (self->key, '\0');
  g_string_append_len (self->key, rest, (gssize) rest_length);
  return ls_interner_add (keys, self->key->str, self->key->len);
}

static Process *
get_process (LsChromeTracks *self, const LsChromeEvent *event)
{
  guint32 index = intern_key (self, self->process_keys, &event->pid, "", 0);

  if (index == self->processes->len)
    {
      Process *process = g_new0 (Process, 1);

      process->id = dup_trimmed (&event->pid);
      g_ptr_array_add (self->processes, process);
    }
  return g_ptr_array_index (self->processes, index);
}

static inline gboolean
has_text (const LsJsonValue *value, const GString *text)
{
  return value->length == text->len
         && (text->len == 0 || memcmp (value->text, text->str, text->len) == 0);
}

LsChromeThread *
ls_chrome_tracks_find_thread (LsChromeTracks *self, const LsChromeEvent *event)
{
  guint32 index;

  if (self->latest != NULL && has_text (&event->tid, self->latest_tid)
      && has_text (&event->pid, self->latest_pid))
    return self->latest;

  index = intern_key (self, self->thread_keys, &event->pid, event->tid.text, event->tid.length);
  if (index == self->threads->len)
    {
      LsChromeThread *thread = g_new0 (LsChromeThread, 1);

      thread->process = get_process (self, event);
      thread->id = dup_trimmed (&event->tid);
      g_ptr_array_add (self->threads, thread);
    }
  g_string_append_len (g_string_truncate (self->latest_pid, 0), event->pid.text, event->pid.length);
  g_string_append_len (g_string_truncate (self->latest_tid, 0), event->tid.text, event->tid.length);
  self->latest = g_ptr_array_index (self->threads, index);
  return self->latest;
}

static gboolean
is_number (const char *id)
{
  return id == NULL || g_ascii_isdigit (id[id[0] == '-']);
}

/* An id that is not a number, such as "stream 7", serves as the name instead. */
static const char *
as_id (const char *id)
{
  return is_number (id) ? id : NULL;
}

static const char *
as_name (const char *name, const char *id)
{
  return name != NULL || is_number (id) ? name : id;
}

static LsGroup *
get_group (LsChromeTracks *self, Process *process, LsGroupKind kind)
{
  LsGroup **group = kind == LS_GROUP_GPU ? &process->gpu_group : &process->group;

  if (*group == NULL)
    *group = ls_builder_add_group (self->builder, kind, as_id (process->id));
  return *group;
}

LsTrack *
ls_chrome_thread_add_track (LsChromeTracks *self, LsChromeThread *thread, gboolean is_gpu)
{
  LsGroup *group = get_group (self, thread->process, is_gpu ? LS_GROUP_GPU : LS_GROUP_PROCESS);

  return *(is_gpu ? &thread->gpu_track : &thread->track) = ls_builder_add_track (
             self->builder, is_gpu ? LS_LANE_GPU : LS_LANE_THREAD, group, as_id (thread->id));
}

LsTrack *
ls_chrome_tracks_get_thread (LsChromeTracks *self, const LsChromeEvent *event)
{
  return ls_chrome_thread_get_track (self, ls_chrome_tracks_find_thread (self, event), FALSE);
}

LsTrack *
ls_chrome_tracks_get_named (LsChromeTracks *self, const LsChromeEvent *event, LsLaneKind kind,
                            const char *name)
{
  g_autofree char *key = g_strconcat (ls_lane_kind_get_id (kind), ":", name, NULL);
  guint32 index = intern_key (self, self->named_keys, &event->pid, key, strlen (key));

  if (index == self->named_tracks->len)
    {
      LsTrack *track = ls_builder_add_track (
          self->builder, kind, get_group (self, get_process (self, event), LS_GROUP_PROCESS), NULL);

      ls_track_set_name (track, name);
      g_ptr_array_add (self->named_tracks, track);
    }
  return g_ptr_array_index (self->named_tracks, index);
}

LsTrack *
ls_chrome_tracks_get_global_marks (LsChromeTracks *self)
{
  if (self->global_marks == NULL)
    self->global_marks =
        ls_builder_add_track (self->builder, LS_LANE_MARKS,
                              ls_builder_add_group (self->builder, LS_GROUP_SYSTEM, NULL), NULL);
  return self->global_marks;
}

static void
take_text (char **text, const LsChromeEvent *event, const char *key)
{
  LsJsonValue value = ls_json_lookup (&event->args, key);

  g_free (*text);
  *text = dup_trimmed (&value);
}

static gint64
read_sort_index (const LsChromeEvent *event)
{
  LsJsonValue value = ls_json_lookup (&event->args, "sort_index");
  LsDecimal index;

  return ls_decimal_parse (value.text, value.length, 0, &index) ? index.whole : 0;
}

void
ls_chrome_tracks_add_metadata (LsChromeTracks *self, const LsChromeEvent *event)
{
  if (LS_JSON_EQUALS (&event->name, "process_name"))
    take_text (&get_process (self, event)->name, event, "name");
  else if (LS_JSON_EQUALS (&event->name, "process_labels"))
    take_text (&get_process (self, event)->labels, event, "labels");
  else if (LS_JSON_EQUALS (&event->name, "process_sort_index"))
    get_process (self, event)->sort_index = read_sort_index (event);
  else if (LS_JSON_EQUALS (&event->name, "thread_name"))
    take_text (&ls_chrome_tracks_find_thread (self, event)->name, event, "name");
  else if (LS_JSON_EQUALS (&event->name, "thread_sort_index"))
    ls_chrome_tracks_find_thread (self, event)->sort_index = read_sort_index (event);
}

void
ls_chrome_tracks_add_devices (LsChromeTracks *self, const LsJsonValue *devices)
{
  for (LsJsonIter iter = ls_json_iterate (devices); ls_json_iter_next (&iter);)
    {
      LsJsonValue id = ls_json_lookup (&iter.value, "id");
      LsJsonValue name = ls_json_lookup (&iter.value, "name");
      Device *device = g_new (Device, 1);

      *device = (Device){ .id = dup_trimmed (&id), .name = dup_trimmed (&name) };
      g_ptr_array_add (self->devices, device);
    }
}

static Device *
find_device (LsChromeTracks *self, const Process *process)
{
  Device *device;

  for (guint i = 0; i < self->devices->len; i++)
    {
      device = g_ptr_array_index (self->devices, i);
      if (g_strcmp0 (device->id, process->id) == 0)
        return device;
    }
  /* ROCm numbers its GPUs after the CPUs, so a sole GPU need not have the id in the list. */
  device = self->devices->len == 1 ? g_ptr_array_index (self->devices, 0) : NULL;
  if (device == NULL || device->is_used)
    {
      device = g_new0 (Device, 1);
      g_ptr_array_add (self->devices, device);
    }
  g_free (device->id);
  device->id = g_strdup (process->id);
  return device;
}

static gboolean
names_gpu (const char *text)
{
  return text != NULL && strstr (text, "GPU") != NULL;
}

static void
describe_process (LsChromeTracks *self, const Process *process)
{
  /* Kineto labels every pid "CPU" or "GPU n", and names them all after the program. */
  gboolean has_device_label = g_strcmp0 (process->labels, "CPU") == 0
                              || (process->labels && g_str_has_prefix (process->labels, "GPU "));

  if (process->group != NULL)
    {
      process->group->name = g_strdup (as_name (process->name, process->id));
      process->group->detail = has_device_label ? NULL : g_strdup (process->labels);
      ls_builder_sort_group (self->builder, process->group, process->sort_index);
    }
  if (process->gpu_group != NULL)
    {
      Device *device = find_device (self, process);

      device->is_used = TRUE;
      process->gpu_group->name = g_strdup (as_name (
          names_gpu (process->name) || (!has_device_label && process->group == NULL) ? process->name
                                                                                     : NULL,
          process->id));
      process->gpu_group->detail = g_strdup (device->name);
      ls_builder_sort_group (self->builder, process->gpu_group, process->sort_index);
    }
}

static void
describe_track (const LsChromeThread *thread, LsTrack *track)
{
  if (track == NULL)
    return;
  ls_track_set_name (track, as_name (thread->name, thread->id));
  ls_track_set_sort_index (track, thread->sort_index);
}

void
ls_chrome_tracks_finish (LsChromeTracks *self)
{
  for (guint i = 0; i < self->processes->len; i++)
    describe_process (self, g_ptr_array_index (self->processes, i));
  for (guint i = 0; i < self->threads->len; i++)
    {
      const LsChromeThread *thread = g_ptr_array_index (self->threads, i);

      describe_track (thread, thread->track);
      describe_track (thread, thread->gpu_track);
      if (thread->track != NULL && thread->gpu_track != NULL)
        ls_track_share_flows (thread->track, thread->gpu_track);
    }
  for (guint i = 0; i < self->devices->len; i++)
    {
      const Device *device = g_ptr_array_index (self->devices, i);
      g_autofree char *numbered = g_strjoin (" ", "GPU", device->id, NULL);

      ls_builder_add_gpu (self->builder, device->name ? device->name : numbered, device->is_used);
    }
}
