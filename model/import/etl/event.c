#include "model/import/etl/event.h"

#include <string.h>

#define GUID_BYTES 16
#define REPLACEMENT_CHARACTER 0xfffd
#define SMALLEST_EVENT_BYTES 8
#define MARKER_IS_HEADER 0x80
#define MARKER_HAS_TYPE 0x40
#define KERNEL_HAS_PEBS_INDEX 0x80
#define KERNEL_COUNTERS_MASK 0x07
#define MANIFEST_HAS_EXTRAS 0x01
#define EXTRA_HAS_NEXT 0x01

/* Each is followed by the type of its 64-bit form. */
enum
{
  HEADER_SYSTEM = 1,
  HEADER_COMPACT = 3,
  HEADER_PERFINFO = 16,
  HEADER_MANIFEST = 18
};

#define HAPPENS LS_ETL_HAPPENS
#define DESCRIBES LS_ETL_DESCRIBES
#define CREATES (LS_ETL_HAPPENS | LS_ETL_DESCRIBES)

typedef struct
{
  guint16 first_id;
  guint16 last_id;
  LsEtlKind kind;
  LsEtlRole role;
  guint8 min_version;
} Rule;

/* By group in the high byte and opcode in the low one. The first match counts. */
static const Rule kernel_rules[] = {
  { 0x0f2e, 0x0f2e, LS_ETL_SAMPLE, HAPPENS, 0 },
  { 0x0524, 0x0524, LS_ETL_SWITCH, HAPPENS, 2 },
  { 0x0525, 0x0525, LS_ETL_SWITCH_BATCH, HAPPENS, 0 },
  { 0x0532, 0x0532, LS_ETL_READY, HAPPENS, 0 },
  { 0x1820, 0x1820, LS_ETL_STACK, HAPPENS, 0 },
  { 0x1823, 0x1824, LS_ETL_STACK_DEFINITION, HAPPENS, 0 },
  { 0x1825, 0x1826, LS_ETL_STACK_REFERENCE, HAPPENS, 0 },
  { 0x0000, 0x0000, LS_ETL_FILE_HEADER, 0, 0 },
  { 0x0301, 0x0301, LS_ETL_PROCESS, CREATES, 2 },
  { 0x0302, 0x0304, LS_ETL_PROCESS, DESCRIBES, 2 },
  { 0x030a, 0x030a, LS_ETL_MODULE, CREATES, 2 },
  { 0x0501, 0x0501, LS_ETL_THREAD, CREATES, 2 },
  { 0x0502, 0x0502, LS_ETL_THREAD_EXIT, CREATES, 2 },
  { 0x0503, 0x0504, LS_ETL_THREAD, DESCRIBES, 2 },
  { 0x0548, 0x0548, LS_ETL_THREAD_NAME, HAPPENS, 0 },
  { 0x0f48, 0x0f49, LS_ETL_SAMPLE_INTERVAL, CREATES, 0 },
  { 0x0f4a, 0x0f4a, LS_ETL_SAMPLE_INTERVAL, DESCRIBES, 0 },
  { 0x1402, 0x1404, LS_ETL_MODULE, DESCRIBES, 2 },
  { 0x140a, 0x140a, LS_ETL_MODULE, CREATES, 2 },
  { 0 },
};

static const Rule dxgkrnl_rules[] = {
  { 17, 17, LS_ETL_VSYNC, HAPPENS, 0 },
  { 27, 27, LS_ETL_DEVICE, CREATES, 0 },
  { 28, 29, LS_ETL_DEVICE, DESCRIBES, 0 },
  { 30, 30, LS_ETL_CONTEXT, CREATES, 0 },
  { 31, 32, LS_ETL_CONTEXT, DESCRIBES, 0 },
  { 110, 110, LS_ETL_ADAPTER, DESCRIBES, 0 },
  { 168, 168, LS_ETL_FLIP, HAPPENS, 0 },
  { 175, 175, LS_ETL_DMA_START, HAPPENS, 1 },
  { 176, 176, LS_ETL_DMA_STOP, HAPPENS, 0 },
  { 177, 177, LS_ETL_DMA_INTERRUPT, HAPPENS, 1 },
  { 178, 178, LS_ETL_QUEUE_START, HAPPENS, 0 },
  { 180, 180, LS_ETL_QUEUE_STOP, HAPPENS, 0 },
  { 184, 184, LS_ETL_KERNEL_PRESENT, HAPPENS, 0 },
  { 250, 250, LS_ETL_NODE, DESCRIBES, 0 },
  { 252, 252, LS_ETL_PLANE_FLIP, HAPPENS, 0 },
  { 422, 422, LS_ETL_HARDWARE_QUEUE, CREATES, 0 },
  { 423, 424, LS_ETL_HARDWARE_QUEUE, DESCRIBES, 0 },
  { 0 },
};

static const Rule dxgi_rules[] = {
  { 42, 42, LS_ETL_API_PRESENT_START, HAPPENS, 0 },
  { 43, 43, LS_ETL_API_PRESENT_STOP, HAPPENS, 0 },
  { 55, 55, LS_ETL_API_PRESENT_START, HAPPENS, 0 },
  { 56, 56, LS_ETL_API_PRESENT_STOP, HAPPENS, 0 },
  { 0 },
};

static const Rule d3d9_rules[] = {
  { 1, 1, LS_ETL_D3D9_PRESENT_START, HAPPENS, 0 },
  { 2, 2, LS_ETL_API_PRESENT_STOP, HAPPENS, 0 },
  { 0 },
};

/* The rundown's versions lag two behind those of the start with the same fields. */
#define PROCESS_RUNDOWN_ID 15
#define PROCESS_RUNDOWN_LAG 2

static const Rule process_rules[] = {
  { 1, 1, LS_ETL_USER_PROCESS, CREATES, 0 },
  { PROCESS_RUNDOWN_ID, PROCESS_RUNDOWN_ID, LS_ETL_USER_PROCESS, DESCRIBES, 0 },
  { 0 },
};

/* The GUIDs are in the file's byte order. */
static const struct
{
  const char *guid;
  const Rule *rules;
} providers[] = {
  { "\x5a\xc4\x2e\x80\x99\x1e\x83\x4b\x99\x20\x87\xc9\x82\x77\xba\x9d", dxgkrnl_rules },
  { "\x36\xc0\x11\xca\x02\x01\x2d\x4a\xa6\xad\xf0\x3c\xfe\xd5\xd3\xc9", dxgi_rules },
  { "\x0a\xca\x3a\x78\x0e\x79\x7f\x4d\x84\x51\xaa\x85\x05\x11\xc6\xb9", d3d9_rules },
  { "\xd6\x2c\xfb\x22\x7b\x0e\x2b\x42\xa0\xc7\x2f\xad\x1f\xd0\xe7\x16", process_rules },
};

static void
classify (LsEtlEvent *self, const Rule *rules, guint64 id)
{
  for (const Rule *rule = rules; rule->kind != LS_ETL_OTHER; rule++)
    if (id >= rule->first_id && id <= rule->last_id && self->version >= rule->min_version)
      {
        self->kind = rule->kind;
        self->role = rule->role;
        return;
      }
}

static void
take_origin (LsEtlEvent *self, gboolean has_ids)
{
  self->tid = has_ids ? ls_etl_take_32 (&self->fields) : LS_ETL_NO_ID;
  self->pid = has_ids ? ls_etl_take_32 (&self->fields) : LS_ETL_NO_ID;
  self->ticks = (gint64) ls_etl_take (&self->fields, 8);
}

static void
parse_kernel_header (LsEtlEvent *self, guint header)
{
  LsEtlFields *fields = &self->fields;
  guint64 extras;

  self->version = (guint8) ls_etl_take (fields, 1);
  extras = ls_etl_take (fields, 1);
  ls_etl_skip (fields, 4); /* type, marker and size */
  classify (self, kernel_rules, ls_etl_take (fields, 2));
  take_origin (self, header != HEADER_PERFINFO);
  if (header == HEADER_SYSTEM)
    ls_etl_skip (fields, 8); /* processor times */
  ls_etl_skip (fields, 8 * ((extras & KERNEL_COUNTERS_MASK) + !!(extras & KERNEL_HAS_PEBS_INDEX)));
}

static void
parse_manifest_header (LsEtlEvent *self)
{
  LsEtlFields *fields = &self->fields;
  const guint8 *guid;
  gboolean has_extra;
  guint64 id;

  ls_etl_skip (fields, 4); /* size, type and marker */
  has_extra = (ls_etl_take (fields, 4) & MANIFEST_HAS_EXTRAS) != 0;
  take_origin (self, TRUE);
  guid = fields->next;
  ls_etl_skip (fields, GUID_BYTES);
  id = ls_etl_take (fields, 2);
  self->version = (guint8) ls_etl_take (fields, 1);
  /* The rest of the descriptor, processor times and the activity. */
  if (!ls_etl_skip (fields, 13 + 8 + GUID_BYTES))
    return;
  while (has_extra)
    {
      ls_etl_skip (fields, 4);
      has_extra = (ls_etl_take (fields, 2) & EXTRA_HAS_NEXT) != 0;
      ls_etl_skip (fields, (ls_etl_take (fields, 2) + 7) / 8 * 8);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (providers); i++)
    if (memcmp (guid, providers[i].guid, GUID_BYTES) == 0)
      classify (self, providers[i].rules, id);
  if (self->kind == LS_ETL_USER_PROCESS && id == PROCESS_RUNDOWN_ID)
    self->version += PROCESS_RUNDOWN_LAG;
}

gsize
ls_etl_event_parse (LsEtlEvent *self, const guint8 *bytes, gsize size)
{
  guint type, header;
  gboolean is_kernel;
  gsize own_size;

  if (size < SMALLEST_EVENT_BYTES || !(bytes[3] & MARKER_IS_HEADER))
    return 0;
  type = bytes[3] & MARKER_HAS_TYPE ? bytes[2] : 0;
  header = type >= HEADER_PERFINFO ? type & ~1U : (type - 1) | 1U;
  is_kernel = header == HEADER_SYSTEM || header == HEADER_COMPACT || header == HEADER_PERFINFO;
  own_size = ls_etl_get (bytes + (is_kernel ? 4 : 0), 2);
  if (own_size < SMALLEST_EVENT_BYTES || own_size > size)
    return 0;
  *self = (LsEtlEvent){ .fields = { bytes, own_size, type == header ? 4 : 8, FALSE } };
  if (is_kernel)
    parse_kernel_header (self, header);
  else if (header == HEADER_MANIFEST)
    parse_manifest_header (self);
  return self->fields.is_short ? 0 : own_size;
}

char *
ls_etl_take_text (LsEtlFields *self)
{
  g_autofree gunichar2 *units = g_new0 (gunichar2, self->n_left / 2 + 1);
  gsize length = 0;
  char *text;

  while (self->n_left >= 2 && (units[length] = (gunichar2) ls_etl_take (self, 2)) != 0)
    length++;
  text = g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);
  if (text != NULL)
    return text;
  /* Windows allows half a surrogate pair in a name. */
  for (gsize i = 0; i < length; i++)
    if (g_unichar_type (units[i]) == G_UNICODE_SURROGATE)
      units[i] = REPLACEMENT_CHARACTER;
  return g_utf16_to_utf8 (units, -1, NULL, NULL, NULL);
}

char *
ls_etl_take_file_name (LsEtlFields *self)
{
  g_autofree char *path = ls_etl_take_text (self);
  const char *separator = strrchr (path, '\\');

  return g_strdup (separator ? separator + 1 : path);
}

void
ls_etl_skip_sid (LsEtlFields *self)
{
  guint64 n_subauthorities = ls_etl_take (self, 2) >> 8;

  ls_etl_skip (self, 6 + 4 * n_subauthorities);
}

void
ls_etl_report (LsBuilder *builder, LsProblemKind kind, guint64 offset)
{
  ls_builder_add_problem (builder, &(LsProblem){ .kind = kind, .count = 1, .offset = offset });
}
