/* A path that a capture names, or that a file it names does, is not opened if it is a pipe. */
#include <dwarf.h>
#include <elf.h>
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/analysis/source/search.h"
#include "model/analysis/source/text.h"
#include "model/import/symbols/finder.h"
#include "model/import/symbols/line-table.h"
#include "tests/support.h"

#define CODE_ADDRESS 0x1000
#define SECTION_NAMES "\0.debug_info\0.debug_abbrev\0.gnu_debugaltlink"
enum
{
  NAME_INFO = 1,
  NAME_ABBREVIATIONS = 13,
  NAME_LINK = 27
};

typedef struct
{
  int watcher;
  GArray *writers; /* so that whoever opens a pipe fails the test instead of hanging */
} Traps;

static void
set_up (Traps *self, gconstpointer data)
{
  *self =
      (Traps){ inotify_init1 (IN_NONBLOCK | IN_CLOEXEC), g_array_new (FALSE, FALSE, sizeof (int)) };
  g_assert_cmpint (self->watcher, >=, 0);
}

static char *
lay_trap (Traps *self, const char *name)
{
  char *path = ls_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);
  int writer;

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700) | mkfifo (path, 0600), ==, 0);
  writer = open (path, O_RDWR | O_CLOEXEC);
  g_array_append_val (self->writers, writer);
  g_assert_cmpint (inotify_add_watch (self->watcher, path, IN_OPEN), >=, 0);
  return path;
}

static void
assert_untouched (Traps *self, gconstpointer data)
{
  struct inotify_event event;

  g_assert_cmpint (read (self->watcher, &event, sizeof event), ==, -1);
  close (self->watcher);
  for (guint i = 0; i < self->writers->len; i++)
    close (g_array_index (self->writers, int, i));
  g_array_unref (self->writers);
}

static void
test_symbols (Traps *self, gconstpointer data)
{
  static const char *const others[] = {
    "libfoo.so.debug", ".debug/libfoo.so.debug", ".build-id/01/02.debug", ".build-id/01/02/elf",
    "kallsyms",        "perf-2147483647.map"
  };
  g_autofree char *path = lay_trap (self, "libfoo.so");
  g_autofree char *folder = g_path_get_dirname (path);
  LsFinder finder = { .symbol_path = (const char *[]){ folder, NULL } };
  LsFileIdentity file = { .path = path, .build_id = { 2, { 1, 2 } } };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_free (lay_trap (self, others[i]));
  g_assert_null (ls_finder_open_binary (&finder, &file));
  g_assert_null (ls_finder_open_debug_file (&finder, &file));
  g_assert_null (ls_finder_open_line_file (&finder, &file));
  g_assert_null (ls_finder_open_kallsyms (&finder, &(LsBuildId){ 0 }));
  g_assert_null (ls_finder_open_jit_map (&finder, G_MAXINT32));
}

static void
test_source (Traps *self, gconstpointer data)
{
  g_autofree char *path = lay_trap (self, "src/main.c");
  g_autofree char *folder = ls_test_path ("");
  LsSourceText *text =
      ls_source_text_load (&(LsSourceSearch){ .recorded_path = path, .folder = folder }, NULL);

  g_assert_null (ls_source_text_get_line (text, 1));
  ls_source_text_unref (text);
}

/* One skeleton unit, whose name is in the shared file and whose content is in the split one. */
typedef struct
{
  Elf64_Ehdr header;
  Elf64_Shdr sections[5];
  char names[sizeof SECTION_NAMES];
  guint8 abbreviations[16];
  struct __attribute__ ((packed))
  {
    guint32 length;
    guint16 version;
    guint8 type, address_size;
    guint32 abbreviations;
    guint64 id;
    guint8 code;
    guint64 low_address;
    guint8 size;
    guint32 folder;
    char split_path[256];
  } unit;
  char link[256];
} DebugFile;

#define SECTION(name, type, member)                                                                \
  {                                                                                                \
    name, type, .sh_offset = offsetof (DebugFile, member),                                         \
                .sh_size = sizeof ((DebugFile *) NULL)->member                                     \
  }

static void
look_up_line (const char *split_path, const char *shared_path)
{
  DebugFile file = {
    { { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64,
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? ELFDATA2LSB : ELFDATA2MSB, EV_CURRENT },
      ET_DYN,
      EM_X86_64,
      EV_CURRENT,
      .e_shoff = offsetof (DebugFile, sections),
      .e_ehsize = sizeof file.header,
      .e_shentsize = sizeof (Elf64_Shdr),
      .e_shnum = G_N_ELEMENTS (file.sections),
      .e_shstrndx = 1 },
    { { 0 },
      SECTION (0, SHT_STRTAB, names),
      SECTION (NAME_INFO, SHT_PROGBITS, unit),
      SECTION (NAME_ABBREVIATIONS, SHT_PROGBITS, abbreviations),
      SECTION (NAME_LINK, SHT_PROGBITS, link) },
    SECTION_NAMES,
    { 1, DW_TAG_skeleton_unit, DW_CHILDREN_no, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc,
      DW_FORM_data1, DW_AT_comp_dir, DW_FORM_strp_sup, DW_AT_dwo_name, DW_FORM_string },
    { sizeof file.unit - sizeof (guint32), 5, DW_UT_skeleton, 8, 0, 1, 1, CODE_ADDRESS, 16 },
  };
  g_autoptr (LsBuilder) builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  g_autoptr (Elf) elf = NULL;
  LsLineTable *table;
  Dwarf *dwarf;

  g_strlcpy (file.unit.split_path, split_path, sizeof file.unit.split_path);
  g_strlcpy (file.link, shared_path, sizeof file.link);
  elf_version (EV_CURRENT);
  elf = elf_memory ((char *) &file, sizeof file);
  dwarf = dwarf_begin_elf (elf, DWARF_C_READ, NULL);
  g_assert_nonnull (dwarf);
  table = ls_line_table_new (dwarf, builder);
  g_assert_cmpuint (ls_line_table_find (table, CODE_ADDRESS), ==, 0);
  ls_line_table_free (table);
  dwarf_end (dwarf);
}

static void
test_debug_links (Traps *self, gconstpointer data)
{
  g_autofree char *pipe_path = lay_trap (self, "pipe");
  g_autofree char *absent = ls_test_path ("absent");
  g_autoptr (GBytes) prose = ls_test_quote ("Dear reader,");
  g_autofree char *regular = ls_test_write_file ("regular", prose);
  struct inotify_event event;

  /* Both links are followed where that is harmless. */
  g_assert_cmpint (inotify_add_watch (self->watcher, regular, IN_OPEN), >=, 0);
  look_up_line (regular, absent);
  g_assert_cmpint (read (self->watcher, &event, sizeof event), ==, sizeof event);
  look_up_line (absent, regular);
  g_assert_cmpint (read (self->watcher, &event, sizeof event), ==, sizeof event);

  look_up_line (pipe_path, absent);
  look_up_line (absent, pipe_path);
}

/* SQLite itself would look for these beside a database. */
static void
test_database (Traps *self, gconstpointer data)
{
  const char *folder_path = g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", "nsys", NULL);
  g_autoptr (GDir) folder = g_dir_open (folder_path, 0, NULL);
  guint n_loaded = 0;

  g_free (lay_trap (self, "report-journal"));
  g_free (lay_trap (self, "report-wal"));
  g_free (lay_trap (self, "report-shm"));
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *seed_path = g_build_filename (folder_path, name, NULL);
      g_autoptr (GBytes) seed = ls_test_read_file (seed_path);
      g_autofree char *path = ls_test_write_file ("report", seed);
      g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);

      n_loaded += capture != NULL;
    }
  g_assert_cmpuint (n_loaded, >, 0);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/named-paths/symbols", Traps, NULL, set_up, test_symbols, assert_untouched);
  g_test_add ("/named-paths/source", Traps, NULL, set_up, test_source, assert_untouched);
  g_test_add ("/named-paths/debug-links", Traps, NULL, set_up, test_debug_links, assert_untouched);
  g_test_add ("/named-paths/database", Traps, NULL, set_up, test_database, assert_untouched);
  return g_test_run ();
}
