/* From addresses to names, with a library that is put together here and with this program itself.
 */
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/import/processes.h"
#include "model/import/symbols/elf-file.h"
#include "model/import/symbols/symbols.h"
#include "tests/support.h"

#define PID 7
#define LOAD_ADDRESS 0x70000000
/* The library's code lies at another address than its offset in the file, as linkers often have it.
 */
#define CODE_OFFSET 0x1000
#define CODE_ADDRESS 0x2000
#define CODE_BYTES 0x1000
#define NAMES "\0.eh_frame\0.symtab\0exported\0_ZN4game6Engine4stepEi"
enum
{
  NAME_EH_FRAME = 1,
  NAME_SYMTAB = 11,
  NAME_EXPORTED = 19,
  NAME_MANGLED = 28,
};

typedef struct
{
  guint32 length, distance_to_common;
  gint32 start;
  guint32 size, no_rules;
} UnwindEntry;

typedef struct
{
  Elf64_Ehdr header;
  Elf64_Phdr segment;
  Elf64_Shdr sections[5];
  Elf64_Sym symbols[3];
  struct
  {
    Elf64_Nhdr header;
    char owner[4];
    guint8 id[LS_BUILD_ID_MAX_BYTES];
  } note;
  struct
  {
    guint8 common[24];
    UnwindEntry entries[2];
  } unwind;
  char names[sizeof NAMES];
} Library;

#define SECTION(name, type, member, ...)                                                           \
  {                                                                                                \
    name, type, .sh_addr = offsetof (Library, member), .sh_offset = offsetof (Library, member),    \
                .sh_size = sizeof ((Library *) NULL)->member, .sh_addralign = 4, __VA_ARGS__       \
  }

static LsBuildId
make_id (guint8 fill)
{
  LsBuildId id = { LS_BUILD_ID_MAX_BYTES };

  memset (id.bytes, fill, sizeof id.bytes);
  return id;
}

/* Two functions of 0x100 bytes. Stripped, only the first has a name. */
static Library
make_library (guint8 id_fill, gboolean is_stripped)
{
  const guint8 function = ELF64_ST_INFO (STB_GLOBAL, STT_FUNC);
  Library library = {
    .header = { { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT },
                ET_DYN,
                EM_X86_64,
                EV_CURRENT,
                .e_phoff = offsetof (Library, segment),
                .e_shoff = offsetof (Library, sections),
                .e_ehsize = sizeof (Elf64_Ehdr),
                .e_phentsize = sizeof (Elf64_Phdr),
                .e_phnum = 1,
                .e_shentsize = sizeof (Elf64_Shdr),
                .e_shnum = 5,
                .e_shstrndx = 1 },
    .segment = { PT_LOAD, PF_R | PF_X, CODE_OFFSET, CODE_ADDRESS, .p_filesz = CODE_BYTES },
    .sections = { { 0 },
                  SECTION (0, SHT_STRTAB, names),
                  SECTION (0, SHT_NOTE, note),
                  SECTION (NAME_EH_FRAME, SHT_PROGBITS, unwind),
                  SECTION (is_stripped ? 0 : NAME_SYMTAB, is_stripped ? SHT_DYNSYM : SHT_SYMTAB,
                           symbols, .sh_link = 1) },
    .symbols = { { 0 },
                 { NAME_EXPORTED, function, 0, 1, CODE_ADDRESS, 0x100 },
                 { NAME_MANGLED, function, 0, is_stripped ? SHN_UNDEF : 1, CODE_ADDRESS + 0x100,
                   0x100 } },
    .note = { { 4, LS_BUILD_ID_MAX_BYTES, NT_GNU_BUILD_ID }, "GNU" },
    /* Addresses are relative and 4 bytes wide; the return address lies at the stack pointer. */
    .unwind.common = { 20, 0, 0,    0,  0, 0,    0,    0, 1, 'z',  'R',
                       0,  1, 0x78, 16, 1, 0x1b, 0x0c, 7, 8, 0x90, 1 },
    .names = NAMES,
  };

  memset (library.note.id, id_fill, sizeof library.note.id);
  for (gsize i = 0; i < G_N_ELEMENTS (library.unwind.entries); i++)
    {
      gsize at = offsetof (Library, unwind.entries) + i * sizeof (UnwindEntry);

      library.unwind.entries[i] =
          (UnwindEntry){ 16, (guint32) (at + 4 - offsetof (Library, unwind)),
                         (gint32) (CODE_ADDRESS + i * 0x100 - (at + 8)), 0x100 };
    }
  return library;
}

static void
write_file (const char *name, gconstpointer content, gsize size)
{
  g_autofree char *path = ls_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents_full (path, content, (gssize) size, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
}

static void
write_library (const char *name, guint8 id_fill, gboolean is_stripped)
{
  Library library = make_library (id_fill, is_stripped);

  write_file (name, &library, sizeof library);
}

typedef struct
{
  char *symbol_path[2];
  LsBuilder *builder;
  LsSymbols *symbols;
  GArray *frames;
} Scene;

static void
set_up (Scene *scene)
{
  *scene =
      (Scene){ { ls_test_path ("symbols") }, ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL) };
  scene->symbols = ls_symbols_new (scene->builder, (const char *const *) scene->symbol_path, FALSE);
  scene->frames = g_array_new (FALSE, FALSE, sizeof (LsCodeAddress));
}

static void
add_frame (Scene *scene, guint64 address, gboolean is_kernel)
{
  LsCodeAddress code = { address, is_kernel };

  g_array_append_val (scene->frames, code);
}

/* A capture with one sample, whose stack is the last. */
static LsCapture *
end_scene (Scene *scene, gint32 pid)
{
  g_autoptr (LsProcesses) processes = ls_processes_new (scene->builder);
  LsSample sample = { .event = ls_builder_intern_label (scene->builder, "cycles", "",
                                                        LS_LABEL_SAMPLED_EVENT),
                      .stack = ls_symbols_intern_stack (scene->symbols, pid, scene->frames),
                      .weight = 1 };
  LsCapture *capture;

  ls_builder_add_sample (scene->builder, ls_processes_get_thread (processes, pid, pid), &sample);
  capture = ls_builder_finish (scene->builder, "test", NULL, NULL);
  ls_symbols_free (scene->symbols);
  ls_builder_free (scene->builder);
  g_array_unref (scene->frames);
  g_free (scene->symbol_path[0]);
  return capture;
}

/* Ends the scene with "innermost outer | problems". */
static char *
dup_names (Scene *scene, gint32 pid)
{
  g_autoptr (LsCapture) capture = end_scene (scene, pid);
  g_autofree char *problems = ls_test_dump_problems (capture);
  GString *names = g_string_new (NULL);

  for (guint32 id = capture->stacks->len - 1; id != 0;
       id = ls_capture_get_stack (capture, id)->caller)
    g_string_append_printf (
        names, "%s ", ls_capture_get_name (capture, ls_capture_get_stack (capture, id)->function));
  g_string_append_printf (names, "| %s", problems);
  return g_strchomp (g_string_free (names, FALSE));
}

static void
assert_names (Scene *scene, gint32 pid, const char *expected)
{
  g_autofree char *names = dup_names (scene, pid);

  g_assert_cmpstr (names, ==, expected);
}

static void
map_library (Scene *scene, LsBuildId id, guint64 inode)
{
  g_autofree char *path = ls_test_path ("libfoo.so");

  ls_symbols_map (scene->symbols, PID,
                  &(LsMapping){ LOAD_ADDRESS, CODE_BYTES, CODE_OFFSET, path, id, { inode } });
}

static void
assert_library (LsBuildId id, guint64 inode, const char *expected)
{
  Scene scene;

  set_up (&scene);
  map_library (&scene, id, inode);
  add_frame (&scene, LOAD_ADDRESS + 0x10, FALSE);
  add_frame (&scene, LOAD_ADDRESS + 0x110, FALSE);
  add_frame (&scene, LOAD_ADDRESS + 0x1ff, FALSE);
  assert_names (&scene, PID, expected);
}

#define FIRST_ID "0101010101010101010101010101010101010101"
#define NAMED "exported game::Engine::step game::Engine::step |"
#define STRIPPED "exported libfoo.so+0x2100 libfoo.so+0x2100 |"
#define MISSING "libfoo.so+0x1010 libfoo.so+0x1110 libfoo.so+0x11ff | missing-symbols:1"

static void
test_build_id (void)
{
  write_library ("libfoo.so", 1, TRUE);
  assert_library (make_id (1), 0, STRIPPED);
  assert_library (make_id (2), 0, MISSING);
  write_library ("symbols/libfoo.so.debug", 2, FALSE);
  assert_library (make_id (1), 0, STRIPPED);
  write_library ("symbols/.build-id/01/01010101010101010101010101010101010101.debug", 1, FALSE);
  assert_library (make_id (1), 0, NAMED);
  write_library ("symbols/libfoo.so", 3, FALSE);
  assert_library (make_id (3), 0, NAMED);
}

static void
test_without_build_id (void)
{
  g_autofree char *path = ls_test_path ("libfoo.so");
  const LsBuildId none = { 0 };
  struct stat status;

  write_library ("libfoo.so", 1, FALSE);
  g_assert_cmpint (stat (path, &status), ==, 0);
  assert_library (none, status.st_ino, NAMED);
  assert_library (none, status.st_ino + 1, MISSING);
  assert_library (none, 0, MISSING);
  write_library ("symbols/libfoo.so", 1, TRUE);
  assert_library (none, 0, STRIPPED);
}

/* A folder stands in for the server. */
static void
test_debuginfod (void)
{
  g_autofree char *folder = ls_test_path ("shelf");
  g_autofree char *address = g_strconcat ("file://", folder, NULL);
  g_autofree char *cache = ls_test_path ("cache");
  Scene scene;

  if (dlopen ("libdebuginfod.so.1", RTLD_NOW) == NULL)
    {
      g_test_skip ("libdebuginfod is not installed");
      return;
    }
  g_setenv ("DEBUGINFOD_URLS", address, TRUE);
  g_setenv ("DEBUGINFOD_CACHE_PATH", cache, TRUE);
  write_library ("shelf/buildid/" FIRST_ID "/executable", 1, TRUE);
  write_library ("shelf/buildid/" FIRST_ID "/debuginfo", 1, FALSE);
  assert_library (make_id (1), 0, MISSING);
  g_assert_false (g_file_test (cache, G_FILE_TEST_EXISTS));

  set_up (&scene);
  ls_symbols_free (scene.symbols);
  scene.symbols = ls_symbols_new (scene.builder, NULL, TRUE);
  map_library (&scene, make_id (1), 0);
  add_frame (&scene, LOAD_ADDRESS + 0x110, FALSE);
  assert_names (&scene, PID, "game::Engine::step |");
}

static void
test_pipe_is_not_opened (void)
{
  g_autofree char *path = ls_test_path ("libfoo.so");

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  assert_library (make_id (1), 0, MISSING);
}

static void
test_jit_map (void)
{
  const char map[] = "1000 100 old\nnonsense\n0x1000 0x80 JS:draw (game.js)\n1200 10 tick";
  Scene scene;

  write_file ("symbols/perf-7.map", map, strlen (map));
  set_up (&scene);
  ls_symbols_map (scene.symbols, PID, &(LsMapping){ 0x1000, 0x1000, 0x1000, "//anon" });
  add_frame (&scene, 0x1010, FALSE);
  add_frame (&scene, 0x1090, FALSE);
  add_frame (&scene, 0x120f, FALSE);
  assert_names (&scene, PID, "JS:draw (game.js) [unknown] tick |");
}

static void
test_kernel (void)
{
  const char list[] = "1000 T _text\n1100 t schedule\n1200 D data\n1300 T _etext\n"
                      "a000 t submit\t[my_gpu]\nb000 t moved\t[other]\n";
  Scene scene;

  write_file ("symbols/kallsyms", list, strlen (list));
  set_up (&scene);
  ls_symbols_map (
      scene.symbols, -1,
      &(LsMapping){ 0x5000, 0x1000, 0x5000, LS_KERNEL_PATH "_text", .is_kernel = TRUE });
  ls_symbols_map (scene.symbols, -1,
                  &(LsMapping){ 0xa000, 0x1000, 0, "/lib/my-gpu.ko.xz", .is_kernel = TRUE });
  ls_symbols_map (scene.symbols, -1,
                  &(LsMapping){ 0xb800, 0x1000, 0, "/lib/other.ko", .is_kernel = TRUE });
  add_frame (&scene, 0x5210, TRUE);
  add_frame (&scene, 0xa010, TRUE);
  add_frame (&scene, 0xb810, TRUE);
  add_frame (&scene, 0x5210, FALSE);
  assert_names (&scene, PID, "schedule submit [other]+0x10 [unknown] | missing-symbols:1");
}

static void
test_fork_and_remap (void)
{
  for (gint32 pid = PID; pid <= PID + 1; pid++)
    {
      Scene scene;

      set_up (&scene);
      ls_symbols_map (scene.symbols, PID, &(LsMapping){ 0x1000, 0x3000, 0, "/none/a" });
      ls_symbols_fork (scene.symbols, PID, PID + 1);
      ls_symbols_map (scene.symbols, PID + 1, &(LsMapping){ 0x2000, 0x1000, 0, "/none/b" });
      for (guint64 address = 0x1000; address <= 0x4000; address += 0x1000)
        add_frame (&scene, address, FALSE);
      assert_names (&scene, pid,
                    pid == PID ? "a+0x0 a+0x1000 a+0x2000 [unknown] | missing-symbols:1"
                               : "a+0x0 b+0x0 a+0x2000 [unknown] | missing-symbols:2");
    }
}

/* One step by the library's rules, then two by the frame pointer through code that has none. */
static char *
unwind_through (const Library *library)
{
  const guint64 top = 0x9000;
  const guint64 stack[] = { LOAD_ADDRESS + 0x801, top + 24, LOAD_ADDRESS + 0x901, 0,
                            LOAD_ADDRESS + 0x200, 0x1234 };
  const guint64 bp_sp_ip[] = { top + 8, top, LOAD_ADDRESS };
  LsSnapshot snapshot = { .stack = (const guint8 *) stack, .stack_size = sizeof stack };
  Scene scene;

  write_file ("libfoo.so", library, sizeof *library);
  set_up (&scene);
  map_library (&scene, make_id (1), 0);
  g_assert_true (ls_snapshot_set_perf_registers (&snapshot, LS_MACHINE_X86_64, 0x1c0,
                                                 (const guint8 *) bp_sp_ip));
  ls_symbols_unwind (scene.symbols, PID, &snapshot, scene.frames);
  return dup_names (&scene, PID);
}

static void
test_unwind (void)
{
  Library library = make_library (1, FALSE);
  g_autofree char *names = unwind_through (&library);

  g_assert_cmpstr (names, ==, "exported libfoo.so+0x2800 libfoo.so+0x2900 game::Engine::step |");
}

static void
test_machines (void)
{
  g_assert_cmpint (ls_machine_find ("i686", TRUE), ==, LS_MACHINE_I386);
  g_assert_cmpint (ls_machine_find ("aarch64", FALSE), ==, LS_MACHINE_ARM64);
  g_assert_cmpint (ls_machine_find ("x86_6\xf4", FALSE), ==, LS_MACHINE_OTHER);
}

static void
test_damaged_library (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 500; round++)
    {
      Library library = make_library (1, FALSE);
      g_autofree char *names = NULL;

      for (guint i = 0; i < 4; i++)
        ((guint8 *) &library)[g_rand_int_range (random, 0, sizeof library)] =
            (guint8) g_rand_int (random);
      names = unwind_through (&library);
      g_assert_cmpint (names[0], !=, '|');
    }
}

#ifdef __x86_64__
static int
map_own_module (struct dl_phdr_info *module, size_t size, void *symbols)
{
  const char *path = *module->dlpi_name ? module->dlpi_name : "/proc/self/exe";
  struct stat status;

  for (guint i = 0; i < module->dlpi_phnum; i++)
    {
      const ElfW (Phdr) *segment = &module->dlpi_phdr[i];

      if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X) && stat (path, &status) == 0)
        ls_symbols_map (symbols, PID,
                        &(LsMapping){ module->dlpi_addr + segment->p_vaddr, segment->p_memsz,
                                      segment->p_offset, path, .inode.number = status.st_ino });
    }
  return 0;
}

/* Goes through what a real compiler and linker made, in GLib and the C library too. */
static void
test_own_stack (void)
{
  const gsize stack_bytes = 1 << 16;
  g_autofree guint8 *stack = g_malloc (stack_bytes);
  g_autofree char *names = NULL;
  /* Unlike memcpy(), this stops at the end of the stack and does not alarm a sanitizer. */
  int memory = open ("/proc/self/mem", O_RDONLY | O_CLOEXEC);
  LsSnapshot snapshot = { .stack = stack };
  guint64 bp_sp_ip[3];
  Scene scene;

  __asm__ volatile("mov %%rbp, %0; mov %%rsp, %1; lea (%%rip), %2"
                   : "=a"(bp_sp_ip[0]), "=c"(bp_sp_ip[1]), "=d"(bp_sp_ip[2]));
  snapshot.stack_size = (gsize) MAX (0, pread (memory, stack, stack_bytes, (off_t) bp_sp_ip[1]));
  close (memory);
  set_up (&scene);
  dl_iterate_phdr (map_own_module, scene.symbols);
  g_assert_true (ls_snapshot_set_perf_registers (&snapshot, LS_MACHINE_X86_64, 0x1c0,
                                                 (const guint8 *) bp_sp_ip));
  g_assert_true (ls_symbols_unwind (scene.symbols, PID, &snapshot, scene.frames));
  names = dup_names (&scene, PID);
  g_assert_true (
      g_pattern_match_simple ("test_own_stack * g_test_run_suite *main *_start |", names));
}

static __attribute__ ((noinline)) void
add_callers_frame (Scene *scene)
{
  add_frame (scene, (guintptr) __builtin_return_address (0) - 1, FALSE);
}

static inline __attribute__ ((always_inline)) void
add_inlined_frame (Scene *scene)
{
  add_callers_frame (scene);
}

static inline __attribute__ ((always_inline)) void
add_twice_inlined_frame (Scene *scene)
{
  add_inlined_frame (scene);
}

static void
test_own_lines (void)
{
  g_autoptr (Elf) program = ls_elf_open ("/proc/self/exe", NULL);
  g_autoptr (LsCapture) capture = NULL;
  guint32 number = __LINE__ + 10; /* of the second call */
  Scene scene;

  if (!ls_elf_has_lines (program))
    {
      g_test_skip ("built without debug information");
      return;
    }
  set_up (&scene);
  add_callers_frame (&scene);
  add_twice_inlined_frame (&scene);
  dl_iterate_phdr (map_own_module, scene.symbols);
  capture = end_scene (&scene, PID);
  g_assert_cmpuint (capture->stacks->len, ==, 3);
  for (guint32 id = 1; id < capture->stacks->len; id++)
    {
      const LsSourceLine *line =
          ls_capture_get_source_line (capture, ls_capture_get_stack (capture, id)->line);

      g_assert_cmpuint (line->number, ==, number--);
      g_assert_true (g_str_has_suffix (ls_interner_get (capture->strings, line->file),
                                       "tests/test-symbols.c"));
    }
}
#endif

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/symbols/build-id", test_build_id);
  g_test_add_func ("/symbols/without-build-id", test_without_build_id);
  g_test_add_func ("/symbols/pipe-is-not-opened", test_pipe_is_not_opened);
  g_test_add_func ("/symbols/debuginfod", test_debuginfod);
  g_test_add_func ("/symbols/jit-map", test_jit_map);
  g_test_add_func ("/symbols/kernel", test_kernel);
  g_test_add_func ("/symbols/fork-and-remap", test_fork_and_remap);
  g_test_add_func ("/symbols/machines", test_machines);
  g_test_add_func ("/symbols/unwind", test_unwind);
  g_test_add_func ("/symbols/damaged-library", test_damaged_library);
#ifdef __x86_64__
  g_test_add_func ("/symbols/own-stack", test_own_stack);
  g_test_add_func ("/symbols/own-lines", test_own_lines);
#endif
  return g_test_run ();
}
