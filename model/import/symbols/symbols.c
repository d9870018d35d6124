#include "model/import/symbols/symbols.h"

#include "model/base/id-index.h"
#include "model/import/symbols/unwinder.h"

#define STRING_CHUNK_BYTES 4096
#define STEP_BITS 17

/* The stack in which @caller has called a place in a module. */
typedef struct
{
  const LsModule *module;
  guint64 place;
  guint32 caller;
  guint32 stack;
} Step;

struct _LsSymbols
{
  LsFinder finder;
  GStringChunk *strings;
  GHashTable *build_ids; /* LsBuildId by path */
  GHashTable *modules;   /* LsModule, by the text of its origin */
  GHashTable *spaces;    /* LsAddressSpace by pid */
  LsAddressSpace *kernel;
  GBytes *vdsos[2]; /* of 32-bit programs, and of 64-bit ones */
  Step *steps;      /* recent ones, by their hash */
};

LsSymbols *
ls_symbols_new (LsBuilder *builder, const char *const *symbol_path, gboolean uses_debuginfod)
{
  LsSymbols *self = g_new0 (LsSymbols, 1);

  self->finder = (LsFinder){ symbol_path, uses_debuginfod, builder };
  self->steps = g_new0 (Step, 1 << STEP_BITS);
  self->strings = g_string_chunk_new (STRING_CHUNK_BYTES);
  self->build_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->modules =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) ls_module_free);
  self->spaces = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ls_address_space_unref);
  return self;
}

void
ls_symbols_free (LsSymbols *self)
{
  ls_address_space_unref (self->kernel);
  g_hash_table_unref (self->spaces);
  g_hash_table_unref (self->modules);
  g_hash_table_unref (self->build_ids);
  g_string_chunk_free (self->strings);
  for (gsize i = 0; i < G_N_ELEMENTS (self->vdsos); i++)
    g_clear_pointer (&self->vdsos[i], g_bytes_unref);
  g_free (self->steps);
  g_free (self);
}

void
ls_symbols_set_build_id (LsSymbols *self, const char *path, const LsBuildId *id)
{
  g_hash_table_insert (self->build_ids, g_strdup (path), g_memdup2 (id, sizeof *id));
}

void
ls_symbols_expect_nameless_code (LsSymbols *self)
{
  self->finder.expects_nameless_code = TRUE;
}

void
ls_symbols_set_kernel_release (LsSymbols *self, const char *release)
{
  self->finder.kernel_release = g_string_chunk_insert_const (self->strings, release);
}

void
ls_symbols_set_vdso (LsSymbols *self, const guint8 *image, gsize size)
{
  if (size >= EI_NIDENT && self->vdsos[image[EI_CLASS] == ELFCLASS64] == NULL)
    self->vdsos[image[EI_CLASS] == ELFCLASS64] = g_bytes_new (image, size);
}

static gboolean
is_anonymous (const char *path)
{
  static const char *const prefixes[] = { "//anon", "/dev/zero", "/anon_hugepage", "/memfd:",
                                          "/SYSV",  "[heap]",    "[stack",         "[anon" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (path, prefixes[i]))
      return TRUE;
  return *path == '\0';
}

static LsModuleOrigin
find_origin (LsSymbols *self, gint32 pid, const LsMapping *mapping)
{
  const char *path = g_string_chunk_insert_const (self->strings, mapping->path);
  LsFileIdentity file = { path, mapping->build_id, mapping->inode };

  if (mapping->is_kernel && g_str_has_prefix (path, LS_KERNEL_PATH))
    return (LsModuleOrigin){ LS_MODULE_KERNEL,
                             { LS_KERNEL_PATH, mapping->build_id },
                             .anchor = path + strlen (LS_KERNEL_PATH),
                             .base = mapping->offset };
  if (mapping->is_kernel)
    return (LsModuleOrigin){ LS_MODULE_KERNEL_EXTENSION, file, .base = mapping->start,
                             .size = mapping->size };
  if (is_anonymous (path))
    return (LsModuleOrigin){ LS_MODULE_GENERATED, { "" }, .pid = pid };
  if (g_str_equal (path, LS_VDSO_PATH))
    return (LsModuleOrigin){ LS_MODULE_FILE, file,
                             .image = self->vdsos[mapping->start > G_MAXUINT32] };
  return (LsModuleOrigin){ LS_MODULE_FILE, file };
}

static LsModule *
get_module (LsSymbols *self, const LsModuleOrigin *origin)
{
  const LsFileIdentity *file = &origin->file;
  g_autofree char *id = g_base64_encode (file->build_id.bytes, sizeof file->build_id.bytes);
  g_autofree char *key = g_strdup_printf (
      "%d %" G_GINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %u %p %s %s",
      origin->kind, origin->pid, origin->base, file->inode.number, file->inode.generation,
      (gpointer) origin->image, id, file->path);
  LsModule *module = g_hash_table_lookup (self->modules, key);

  if (module == NULL)
    {
      module = ls_module_new (origin, &self->finder, self->build_ids);
      g_hash_table_insert (self->modules, g_steal_pointer (&key), module);
    }
  return module;
}

static LsAddressSpace *
get_space (const LsSymbols *self, gint32 pid)
{
  return g_hash_table_lookup (self->spaces, GINT_TO_POINTER (pid));
}

void
ls_symbols_map (LsSymbols *self, gint32 pid, const LsMapping *mapping)
{
  LsModuleOrigin origin = find_origin (self, pid, mapping);
  LsRegion region = {
    .start = mapping->start,
    .end = mapping->start + MIN (mapping->size, G_MAXUINT64 - mapping->start),
    .bias = origin.kind == LS_MODULE_FILE ? mapping->start - mapping->offset : 0,
    .module = get_module (self, &origin),
  };
  LsAddressSpace *space = get_space (self, pid);

  if (region.end == region.start)
    return;
  if (origin.kind == LS_MODULE_KERNEL && mapping->build_id.size > 0)
    ls_symbols_set_build_id (self, LS_KERNEL_PATH, &mapping->build_id);
  if (mapping->is_kernel)
    self->kernel = ls_address_space_map (self->kernel, &region);
  else
    {
      g_hash_table_steal (self->spaces, GINT_TO_POINTER (pid));
      g_hash_table_insert (self->spaces, GINT_TO_POINTER (pid),
                           ls_address_space_map (space, &region));
    }
}

void
ls_symbols_fork (LsSymbols *self, gint32 parent_pid, gint32 child_pid)
{
  g_hash_table_insert (self->spaces, GINT_TO_POINTER (child_pid),
                       ls_address_space_ref (get_space (self, parent_pid)));
}

void
ls_symbols_unmap_all (LsSymbols *self, gint32 pid)
{
  g_hash_table_remove (self->spaces, GINT_TO_POINTER (pid));
}

gboolean
ls_symbols_unwind (LsSymbols *self, gint32 pid, const LsSnapshot *snapshot, GArray *frames)
{
  g_return_val_if_fail (snapshot->machine != LS_MACHINE_OTHER, FALSE);

  return ls_unwind (get_space (self, pid), snapshot, frames);
}

static guint32
take_step (LsSymbols *self, guint32 caller, LsModule *module, guint64 place)
{
  Step *step =
      &self->steps[(caller * (LS_ID_SPREAD >> 16) + place) * LS_ID_SPREAD >> (64 - STEP_BITS)];

  if (step->module != module || step->place != place || step->caller != caller)
    {
      guint32 function = ls_module_get_label (module, place);
      guint32 line = ls_module_get_line (module, place);

      *step = (Step){ module, place, caller,
                      ls_builder_intern_stack_at (self->finder.builder, caller, function, line) };
    }
  return step->stack;
}

static guint32
step_into_unknown (LsSymbols *self, guint32 caller, gboolean is_kernel)
{
  LsBuilder *builder = self->finder.builder;

  return ls_builder_intern_stack (
      builder, caller,
      ls_builder_intern_label (builder, LS_UNKNOWN_FUNCTION,
                               is_kernel ? LS_KERNEL_PATH : LS_UNKNOWN_FUNCTION,
                               LS_LABEL_FUNCTION));
}

guint32
ls_symbols_intern_stack (LsSymbols *self, gint32 pid, const GArray *frames)
{
  const LsAddressSpace *space = get_space (self, pid);
  const LsRegion *region = NULL;
  guint32 stack = 0;

  for (guint i = frames->len; i > 0; i--)
    {
      const LsCodeAddress *code = &g_array_index (frames, LsCodeAddress, i - 1);

      /* Most calls stay in their module. */
      if (region == NULL || code->is_kernel != code[1].is_kernel || code->address < region->start
          || code->address >= region->end)
        region = ls_address_space_find (code->is_kernel ? self->kernel : space, code->address);
      stack = region ? take_step (self, stack, region->module, code->address - region->bias)
                     : step_into_unknown (self, stack, code->is_kernel);
    }
  return stack;
}
