#include "app/record/gl/driver.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/record/gl/lookup.h"

#define GL_RENDERER 0x1f01
#define GL_VERSION 0x1f02
#define GL_EXTENSIONS 0x1f03
#define GL_NUM_EXTENSIONS 0x821d
#define GL_QUERY_COUNTER_BITS 0x8864
#define GL_QUERY_RESULT 0x8866
#define GL_QUERY_RESULT_AVAILABLE 0x8867
#define GL_TIMESTAMP 0x8e28
#define GL_QUERY_BUFFER 0x9192
#define GL_QUERY_BUFFER_BINDING 0x9193
#define GLX_RENDERER_VENDOR_ID_MESA 0x8183
#define GLX_RENDERER_DEVICE_ID_MESA 0x8184

#define MAX_PCI_ID 0xffff
#define MAX_NAME_BYTES 64
#define MAX_TEXT_BYTES 200
#define FNV_OFFSET 14695981039346656037U
#define FNV_PRIME 1099511628211U
#define ES_PREFIX "OpenGL ES"
#define N_LOW_QUERIES 256

/* OpenGL does not tell a GPU's type, so its name has to. The first that it contains holds. */
static const struct
{
  const char *text;
  LsGpuType type;
} gpu_types[] = {
  { "virgl", LS_GPU_VIRTUAL },          { "SVGA3D", LS_GPU_VIRTUAL },
  { "llvmpipe", LS_GPU_SOFTWARE },      { "softpipe", LS_GPU_SOFTWARE },
  { "SwiftShader", LS_GPU_SOFTWARE },   { "Software Rasterizer", LS_GPU_SOFTWARE },
  { "Arc(tm) A", LS_GPU_DISCRETE },     { "Arc(tm) B", LS_GPU_DISCRETE },
  { "Arc(tm) Pro", LS_GPU_DISCRETE },   { "(DG1)", LS_GPU_DISCRETE },
  { "(DG2)", LS_GPU_DISCRETE },         { "(BMG", LS_GPU_DISCRETE },
  { "Intel", LS_GPU_INTEGRATED },       { "Tegra", LS_GPU_INTEGRATED },
  { "Mali", LS_GPU_INTEGRATED },        { "Adreno", LS_GPU_INTEGRATED },
  { "V3D", LS_GPU_INTEGRATED },         { "Apple", LS_GPU_INTEGRATED },
  { "GeForce", LS_GPU_DISCRETE },       { "Quadro", LS_GPU_DISCRETE },
  { "NVIDIA RTX", LS_GPU_DISCRETE },    { "Radeon RX Vega", LS_GPU_UNKNOWN },
  { "Radeon RX", LS_GPU_DISCRETE },     { "Radeon Pro", LS_GPU_DISCRETE },
  { "Radeon Vega", LS_GPU_INTEGRATED }, { "0M Graphics", LS_GPU_INTEGRATED },
};

static LsGpuType
guess_type (const char *renderer)
{
  for (size_t i = 0; i < sizeof gpu_types / sizeof *gpu_types; i++)
    if (strstr (renderer, gpu_types[i].text) != NULL)
      return gpu_types[i].type;
  return LS_GPU_UNKNOWN;
}

LsGlPointer
ls_gl_find (bool is_egl, const char *stem, const char *ending)
{
  LsGlPointer (*get_address) (const char *name) = (typeof (get_address)) ls_gl_resolve_name (
      is_egl ? "eglGetProcAddress" : "glXGetProcAddressARB");
  char name[MAX_NAME_BYTES];
  LsGlPointer found;

  snprintf (name, sizeof name, "%s%s", stem, ending);
  found = get_address != NULL ? get_address (name) : NULL;
  /* Before EGL 1.5, only extensions are found that way. */
  return found != NULL ? found : ls_gl_resolve_name (name);
}

bool
ls_gl_has_word (const char *list, const char *word)
{
  size_t length = strlen (word);

  for (const char *at = list; at != NULL && (at = strstr (at, word)) != NULL; at += length)
    if (at[length] == ' ' || at[length] == '\0')
      return true;
  return false;
}

static bool
has_extension (const LsGlDriver *self, const char *name)
{
  const char *(*get_indexed) (uint32_t, uint32_t);
  int32_t count = 0;

  if (self->version < LS_GL_VERSION (3, 0))
    return ls_gl_has_word (self->get_string (GL_EXTENSIONS), name);
  get_indexed = (typeof (get_indexed)) ls_gl_find (self->is_egl, "glGetStringi", "");
  self->get_integer (GL_NUM_EXTENSIONS, &count);
  for (int32_t i = 0; get_indexed != NULL && i < count; i++)
    if (ls_gl_has_word (get_indexed (GL_EXTENSIONS, (uint32_t) i), name))
      return true;
  return false;
}

bool
ls_gl_driver_has (const LsGlDriver *self, long version, long es_version, const char *extension)
{
  return self->version >= (self->is_es ? es_version : version)
         || (extension != NULL && has_extension (self, extension));
}

static void
find_timer (LsGlDriver *self)
{
  const char *ending = self->is_es ? "EXT" : "";

  if (!ls_gl_driver_has (self, LS_GL_VERSION (3, 3), LS_GL_NEVER,
                         self->is_es ? "GL_EXT_disjoint_timer_query" : "GL_ARB_timer_query"))
    return;
  self->has_query_buffers =
      ls_gl_driver_has (self, LS_GL_VERSION (4, 4), LS_GL_NEVER, "GL_ARB_query_buffer_object")
      || has_extension (self, "GL_AMD_query_buffer_object");
  self->bind_buffer = (typeof (self->bind_buffer)) ls_gl_find (self->is_egl, "glBindBuffer", "");
  self->flush = ls_gl_find (self->is_egl, "glFlush", "");
  self->delete_queries =
      (typeof (self->delete_queries)) ls_gl_find (self->is_egl, "glDeleteQueries", ending);
  self->gen_queries =
      (typeof (self->gen_queries)) ls_gl_find (self->is_egl, "glGenQueries", ending);
  self->query_counter =
      (typeof (self->query_counter)) ls_gl_find (self->is_egl, "glQueryCounter", ending);
  self->get_query_result =
      (typeof (self->get_query_result)) ls_gl_find (self->is_egl, "glGetQueryObjectui64v", ending);
  self->get_integer64 = (typeof (self->get_integer64)) ls_gl_find (
      self->is_egl, "glGetInteger64v", self->version < LS_GL_VERSION (3, 0) ? ending : "");
  self->get_query = (typeof (self->get_query)) ls_gl_find (self->is_egl, "glGetQueryiv", ending);
  if (self->bind_buffer && self->flush && self->delete_queries && self->gen_queries
      && self->query_counter && self->get_query_result && self->get_integer64 && self->get_query)
    self->get_query (GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &self->timestamp_bits);
}

/* 0 where it is unknown. Only Mesa's GLX tells. */
static uint32_t
query_pci_id (const LsGlDriver *self, const char *version, int32_t attribute)
{
  int32_t (*query) (int32_t, uint32_t *) = NULL;
  uint32_t id = 0;

  if (!self->is_egl && strstr (version, " Mesa ") != NULL)
    query = (typeof (query)) ls_gl_find (self->is_egl, "glXQueryCurrentRendererIntegerMESA", "");
  return query != NULL && query (attribute, &id) && id <= MAX_PCI_ID ? id : 0;
}

/* "4.5 (Core Profile) Mesa 22.3.6" and "OpenGL ES 3.2 Mesa 22.3.6" are one driver. */
static const char *
skip_api_version (const char *version)
{
  const char *rest = version + strcspn (version, "0123456789");

  rest += strcspn (rest, " ");
  if (strncmp (rest, " (", 2) == 0 && strchr (rest, ')') != NULL)
    rest = strchr (rest, ')') + 1;
  return *rest == ' ' ? rest + 1 : version;
}

static void
record_gpu (LsGlDriver *self, const char *renderer, const char *version)
{
  char texts[3 * MAX_TEXT_BYTES];
  int length = snprintf (texts, sizeof texts, "%.*s%c%.*s (OpenGL)", MAX_TEXT_BYTES, renderer, '\0',
                         MAX_TEXT_BYTES, skip_api_version (version));
  uint64_t fields[LS_N_GPU_FIELDS] = {
    [LS_GPU_FIELD_TYPE] = guess_type (renderer),
    [LS_GPU_FIELD_VENDOR] = query_pci_id (self, version, GLX_RENDERER_VENDOR_ID_MESA),
    [LS_GPU_FIELD_DEVICE] = query_pci_id (self, version, GLX_RENDERER_DEVICE_ID_MESA),
    [LS_GPU_FIELD_IS_USED] = 1,
  };

  self->gpu_key = FNV_OFFSET;
  for (const char *at = renderer; *at != '\0'; at++)
    self->gpu_key = (self->gpu_key ^ (unsigned char) *at) * FNV_PRIME;
  self->is_software = fields[LS_GPU_FIELD_TYPE] == LS_GPU_SOFTWARE;
  fields[LS_GPU_FIELD_KEY] = self->gpu_key;
  ls_inject_write (LS_ENTRY_GPU, ls_inject_now (), fields, LS_N_GPU_FIELDS, texts, (size_t) length);
}

static long
parse_version (const char *text)
{
  char *end;
  long major = strtol (text + strcspn (text, "0123456789"), &end, 10);

  return LS_GL_VERSION (major, *end == '.' ? strtol (end + 1, NULL, 10) : 0);
}

bool
ls_gl_driver_init (LsGlDriver *self, bool is_egl)
{
  const char *renderer, *version;

  *self = (LsGlDriver){ .is_egl = is_egl };
  self->get_integer = (typeof (self->get_integer)) ls_gl_find (is_egl, "glGetIntegerv", "");
  self->get_string = (typeof (self->get_string)) ls_gl_find (is_egl, "glGetString", "");
  if (self->get_string == NULL || self->get_integer == NULL)
    return false;
  renderer = self->get_string (GL_RENDERER);
  version = self->get_string (GL_VERSION);
  if (renderer == NULL || version == NULL)
    return false;

  self->is_es = strncmp (version, ES_PREFIX, strlen (ES_PREFIX)) == 0;
  self->version = parse_version (version);
  self->has_pixel_buffers =
      self->version >= (self->is_es ? LS_GL_VERSION (3, 0) : LS_GL_VERSION (2, 1));
  record_gpu (self, renderer, version);
  find_timer (self);
  return true;
}

int32_t
ls_gl_driver_get (const LsGlDriver *self, uint32_t name)
{
  int32_t value = 0;

  self->get_integer (name, &value);
  return value;
}

/* Older programs number their queries themselves, from 1 up, so those names are left free. */
void
ls_gl_driver_make_queries (const LsGlDriver *self, int32_t count, uint32_t *queries)
{
  uint32_t low_names[N_LOW_QUERIES] = { 0 };

  self->gen_queries (N_LOW_QUERIES, low_names);
  self->gen_queries (count, queries);
  self->delete_queries (N_LOW_QUERIES, low_names);
}

/* Results would go into the program's query buffer, with our pointer for an offset. */
uint32_t
ls_gl_driver_begin_reading (const LsGlDriver *self)
{
  int32_t buffer = self->has_query_buffers ? ls_gl_driver_get (self, GL_QUERY_BUFFER_BINDING) : 0;

  if (buffer != 0)
    self->bind_buffer (GL_QUERY_BUFFER, 0);
  return (uint32_t) buffer;
}

void
ls_gl_driver_end_reading (const LsGlDriver *self, uint32_t buffer)
{
  if (buffer != 0)
    self->bind_buffer (GL_QUERY_BUFFER, buffer);
}

bool
ls_gl_driver_read_query (const LsGlDriver *self, uint32_t query, uint64_t *result)
{
  uint64_t is_available = 0;

  self->get_query_result (query, GL_QUERY_RESULT_AVAILABLE, &is_available);
  if (is_available != 0)
    self->get_query_result (query, GL_QUERY_RESULT, result);
  return is_available != 0;
}
