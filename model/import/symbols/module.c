#include "model/import/symbols/module.h"

#include "model/import/code-names.h"
#include "model/import/symbols/functions.h"
#include "model/import/symbols/line-table.h"
#include "model/import/symbols/symbols.h"

struct _LsModule
{
  LsModuleOrigin origin;
  const LsFinder *finder;
  GHashTable *build_ids;
  char *name;

  LsFunctions *functions; /* NULL until loaded */
  Elf *binary;
  char *image; /* of a binary that is no file */
  Elf *debug_file;
  GArray *segments; /* GElf_Phdr, of code */
  guint64 shift;    /* added to a kernel address to look it up */
  Dwarf_CFI *eh_frame;
  Dwarf *dwarf;
  LsLineTable *lines; /* NULL without debug information */
};

static char *
dup_module_name (const LsModuleOrigin *origin)
{
  char *name;

  if (origin->kind == LS_MODULE_GENERATED)
    return g_strdup ("[JIT]");
  name = g_path_get_basename (origin->file.path);
  if (origin->kind == LS_MODULE_KERNEL_EXTENSION && name[0] != '[')
    {
      g_autofree char *stem = name;

      stem[strcspn (stem, ".")] = '\0';
      name = g_strdup_printf ("[%s]", g_strdelimit (stem, "-", '_'));
    }
  return name;
}

LsModule *
ls_module_new (const LsModuleOrigin *origin, const LsFinder *finder, GHashTable *build_ids)
{
  LsModule *self = g_new (LsModule, 1);

  *self = (LsModule){ *origin, finder, build_ids, dup_module_name (origin) };
  return self;
}

void
ls_module_free (LsModule *self)
{
  g_clear_pointer (&self->functions, ls_functions_free);
  g_clear_pointer (&self->segments, g_array_unref);
  g_clear_pointer (&self->eh_frame, dwarf_cfi_end);
  g_clear_pointer (&self->lines, ls_line_table_free);
  g_clear_pointer (&self->dwarf, dwarf_end);
  g_clear_pointer (&self->debug_file, elf_end);
  g_clear_pointer (&self->binary, elf_end);
  g_free (self->image);
  g_free (self->name);
  g_free (self);
}

static LsBuildId
look_up_build_id (const LsModule *self, const char *path)
{
  const LsBuildId *id = g_hash_table_lookup (self->build_ids, path);

  return id ? *id : (LsBuildId){ 0 };
}

static void
read_binary (LsModule *self)
{
  GElf_Phdr segment;

  self->segments = g_array_new (FALSE, FALSE, sizeof segment);
  for (int i = 0; gelf_getphdr (self->binary, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X))
      g_array_append_val (self->segments, segment);
  ls_functions_add_symbols (self->functions, self->binary);
  ls_functions_add_unwind_ranges (self->functions, self->binary);
  self->eh_frame = dwarf_getcfi_elf (self->binary);
}

/* libdw unpacks all debug sections at once, so it is given only files that have what we read. */
static void
read_dwarf (LsModule *self, Elf *elf)
{
  if (ls_elf_has_lines (elf) || ls_elf_get_section (elf, ".debug_frame", NULL) != NULL)
    self->dwarf = dwarf_begin_elf (elf, DWARF_C_READ, NULL);
  if (self->dwarf != NULL)
    self->lines = ls_line_table_new (self->dwarf, self->finder->builder);
}

/* libelf may write to what it is given. */
static Elf *
open_image (LsModule *self)
{
  gsize size;
  gconstpointer bytes = g_bytes_get_data (self->origin.image, &size);

  self->image = g_memdup2 (bytes, size);
  elf_version (EV_CURRENT);
  return elf_memory (self->image, size);
}

/* A debug file alone is of no use: it does not tell where in the binary its code lies. */
static gboolean
load_file (LsModule *self)
{
  LsFileIdentity file = self->origin.file;

  if (self->origin.image != NULL)
    self->binary = open_image (self);
  else if (g_str_equal (file.path, LS_VDSO_PATH))
    self->binary = ls_finder_open_vdso (self->finder, &file.build_id, &self->image);
  if (self->binary == NULL)
    self->binary = ls_finder_open_binary (self->finder, &file);
  if (self->binary == NULL)
    return FALSE;
  read_binary (self);

  file.build_id = ls_elf_get_build_id (self->binary);
  if (ls_elf_get_section (self->binary, ".symtab", NULL) == NULL)
    self->debug_file = ls_finder_open_debug_file (self->finder, &file);
  if (self->debug_file != NULL)
    ls_functions_add_symbols (self->functions, self->debug_file);
  else if (ls_elf_get_section (self->binary, ".symtab", NULL) != NULL
           && !ls_elf_has_lines (self->binary))
    self->debug_file = ls_finder_open_line_file (self->finder, &file);
  read_dwarf (self, self->debug_file ? self->debug_file : self->binary);
  return TRUE;
}

static gboolean
load_generated (LsModule *self)
{
  g_autoptr (FILE) map = ls_finder_open_jit_map (self->finder, self->origin.pid);

  if (map != NULL)
    ls_functions_add_jit_map (self->functions, map);
  return map != NULL || self->finder->expects_nameless_code;
}

static gboolean
load_kernel (LsModule *self)
{
  const LsFileIdentity vmlinux = { "vmlinux", self->origin.file.build_id };
  g_autoptr (FILE) list = ls_finder_open_kallsyms (self->finder, &vmlinux.build_id);
  guint64 anchor = 0;

  if (list != NULL)
    anchor = ls_functions_add_kallsyms (self->functions, list, NULL, self->origin.anchor);
  if (anchor == 0
      && (self->debug_file = ls_finder_open_debug_file (self->finder, &vmlinux)) != NULL)
    {
      anchor = ls_elf_find_symbol (self->debug_file, self->origin.anchor);
      ls_functions_add_symbols (self->functions, self->debug_file);
      read_dwarf (self, self->debug_file);
    }
  self->shift = anchor - self->origin.base;
  return anchor != 0 && self->origin.base != 0;
}

/* The list is of use only while the extension lies where it lay in the recording. */
static gboolean
load_kernel_extension (LsModule *self)
{
  LsBuildId kernel = look_up_build_id (self, LS_KERNEL_PATH);
  g_autoptr (FILE) list = ls_finder_open_kallsyms (self->finder, &kernel);
  g_autofree char *tag = g_strndup (self->name + 1, strcspn (self->name + 1, "]"));
  guint64 lowest = list ? ls_functions_add_kallsyms (self->functions, list, tag, NULL) : 0;

  return lowest != 0 && lowest - self->origin.base < self->origin.size;
}

static void
load (LsModule *self)
{
  static gboolean (*const loaders[]) (LsModule *) = {
    [LS_MODULE_FILE] = load_file,
    [LS_MODULE_GENERATED] = load_generated,
    [LS_MODULE_KERNEL] = load_kernel,
    [LS_MODULE_KERNEL_EXTENSION] = load_kernel_extension,
  };

  if (self->functions != NULL)
    return;
  if (self->origin.file.build_id.size == 0)
    self->origin.file.build_id = look_up_build_id (self, self->origin.file.path);
  if (self->origin.kind == LS_MODULE_FILE && ls_path_is_in_app (self->origin.file.path))
    ls_builder_add_program_module (self->finder->builder, self->name);
  self->functions = ls_functions_new ();
  if (!loaders[self->origin.kind](self))
    {
      const LsProblem problem = { LS_PROBLEM_MISSING_SYMBOLS, 1, LS_NO_OFFSET,
                                  .detail = self->name };

      /* What a loader has read before it found that it does not fit must name nothing. */
      g_clear_pointer (&self->lines, ls_line_table_free);
      ls_functions_free (self->functions);
      self->functions = ls_functions_new ();
      ls_builder_add_problem (self->finder->builder, &problem);
    }
  ls_functions_sort (self->functions);
}

/* The address that the module's own tables use. */
static guint64
find_address (const LsModule *self, guint64 place)
{
  for (guint i = 0; self->segments != NULL && i < self->segments->len; i++)
    {
      const GElf_Phdr *segment = &g_array_index (self->segments, GElf_Phdr, i);

      if (place - segment->p_offset < segment->p_filesz)
        return place - segment->p_offset + segment->p_vaddr;
    }
  return place + self->shift;
}

static char *
dup_offset_name (const LsModule *self, guint64 offset)
{
  return g_strdup_printf ("%s+0x%" G_GINT64_MODIFIER "x", self->name, offset);
}

guint32
ls_module_get_label (LsModule *self, guint64 place)
{
  g_autofree char *name = NULL;
  LsFunction *function;
  guint64 address;
  guint32 label;

  load (self);
  address = find_address (self, place);
  function = ls_functions_find (self->functions, address);
  if (function != NULL && function->label != 0)
    return function->label;

  if (function != NULL)
    name = function->name ? ls_demangle (function->name) : dup_offset_name (self, function->start);
  else if (self->origin.kind == LS_MODULE_GENERATED)
    name = g_strdup (LS_UNKNOWN_FUNCTION);
  else
    name = dup_offset_name (self, address - self->shift - self->origin.base);
  label = ls_builder_intern_label (self->finder->builder, name, self->name, LS_LABEL_FUNCTION);
  if (function != NULL)
    function->label = label;
  return label;
}

guint32
ls_module_get_line (LsModule *self, guint64 place)
{
  load (self);
  return self->lines ? ls_line_table_find (self->lines, find_address (self, place)) : 0;
}

Dwarf_Frame *
ls_module_dup_unwind_rules (LsModule *self, guint64 place)
{
  Dwarf_Frame *rules;
  guint64 address;

  load (self);
  address = find_address (self, place);
  /* libdw takes NULL for a table that is missing. */
  if (dwarf_cfi_addrframe (self->eh_frame, address, &rules) == 0
      || dwarf_cfi_addrframe (dwarf_getcfi (self->dwarf), address, &rules) == 0)
    return rules;
  return NULL;
}

const guint8 *
ls_module_get_code (LsModule *self, guint64 place, gsize size)
{
  const char *file;
  size_t file_size = 0;

  if (self->origin.kind != LS_MODULE_FILE)
    return NULL;
  load (self);
  file = elf_rawfile (self->binary, &file_size);
  return file != NULL && place < file_size && size <= file_size - place
             ? (const guint8 *) file + place
             : NULL;
}

gboolean
ls_module_find_function (LsModule *self, guint64 place, guint64 *start, guint64 *end)
{
  const LsFunction *function;
  guint64 address;

  load (self);
  address = find_address (self, place);
  function = ls_functions_find (self->functions, address);
  if (function == NULL)
    return FALSE;
  *start = place - address + function->start;
  *end = place - address + function->end;
  return TRUE;
}
