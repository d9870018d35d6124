/* A name is stripped of what only decorates it, and then looked up whole. */
#include "model/analysis/knowledge/call-kinds.h"

#include <string.h>

#include "model/analysis/knowledge/call-names.h"

#define MAX_NAME_LENGTH 127

typedef struct
{
  GHashTable *functions; /* to LsCallKind */
  GHashTable *methods;
  guint64 start_lengths[256]; /* by first letter, a bit for the length of each start of names */
} Index;

static void
add_names (Index *index, GHashTable *table, const char *list, LsCallKind kind)
{
  for (const char *end; list && (end = strchr (list, ' ')); list = end + 1)
    {
      g_hash_table_insert (table, g_strndup (list, end - list), GINT_TO_POINTER (kind));
      if (end[-1] == '*')
        index->start_lengths[(guchar) list[0]] |= G_GUINT64_CONSTANT (1) << (end - list - 1);
    }
}

static const Index *
get_index (void)
{
  static Index index;
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      index.functions = g_hash_table_new (g_str_hash, g_str_equal);
      index.methods = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; i < G_N_ELEMENTS (ls_call_names); i++)
        {
          add_names (&index, index.functions, ls_call_names[i].functions, ls_call_names[i].kind);
          add_names (&index, index.methods, ls_call_names[i].methods, ls_call_names[i].kind);
        }
      g_once_init_leave (&is_ready, TRUE);
    }
  return &index;
}

/* The whole name wins, and then the longest start. Spoils @name. */
static LsCallKind
look_up (const Index *index, GHashTable *table, char *name)
{
  guint64 lengths = index->start_lengths[(guchar) name[0]];
  gpointer kind = NULL;

  if (g_hash_table_lookup_extended (table, name, NULL, &kind))
    return GPOINTER_TO_INT (kind);
  for (gsize length = MIN (strlen (name), 63); lengths && length > 0; length--)
    if (lengths >> length & 1)
      {
        name[length] = '*';
        name[length + 1] = '\0';
        if (g_hash_table_lookup_extended (table, name, NULL, &kind))
          break;
      }
  return GPOINTER_TO_INT (kind);
}

static gsize
match_start (const char *name, const char *const *starts)
{
  for (; *starts; starts++)
    if (name[0] == **starts && g_str_has_prefix (name, *starts))
      return strlen (*starts);
  return 0;
}

static void
strip_version (char *name)
{
  char *last = strrchr (name, '_');

  if (last && last[1] == 'v' && last[2] && !last[2 + strspn (last + 2, "0123456789")])
    *last = '\0';
}

/* Versions (_v2, _v7000), default streams, the compiler's clones and vendors' extensions. */
static void
strip_endings (char *name)
{
  static const char *const endings[] = { "_ptsz", "_ptds", "_spt", "_nocancel", "_time64", "KHR",
                                         "EXT",   "ARB",   "OES",  "NV",        "AMD",     NULL };

  name[strcspn (name, "(@")] = '\0';
  if (name[0] == '_' || strchr (name, '_'))
    name[strcspn (name, ".")] = '\0';
  strip_version (name);
  for (const char *const *ending = endings; *ending; ending++)
    if (g_str_has_suffix (name, *ending))
      name[strlen (name) - strlen (*ending)] = '\0';
  strip_version (name);
}

/* What the C library and the kernel put before the name of a call. */
static char *
skip_wrappers (char *name)
{
  static const char *const wrappers[] = {
    "_",       "GI_",  "libc_", "x64_sys_", "ia32_sys_", "arm64_sys_", "se_sys_",
    "do_sys_", "sys_", "SyS_",  "ksys_",    "android::", NULL
  };

  for (gsize length; (length = match_start (name, wrappers));)
    name += length;
  return name;
}

/* The method of "ID3D11DeviceContext::Map" or "-[MTLCommandBuffer commit]"; else NULL. */
static char *
find_method (char *name)
{
  static const char *const interfaces[] = { "ID3D", "IDirect3D", "IDXGI",      "CDXGI",
                                            "D3D9", "D3D10",     "D3D11",      "D3D12",
                                            "DXGI", "dxvk::D3D", "dxvk::Dxgi", NULL };
  static const char *const classes[] = { "-[MTL", "-[_MTL", "-[CAMetal", "[MTL", "[CAMetal", NULL };
  char *separator;

  if (match_start (name, classes) && (separator = strchr (name, ' ')))
    {
      separator[strcspn (separator, ":]")] = '\0';
      return separator + 1;
    }
  if (!match_start (name, interfaces))
    return NULL;
  separator = strrchr (name, ':');
  if (!separator)
    separator = strrchr (name, '_');
  return separator ? separator + 1 : NULL;
}

LsCallKind
ls_call_kind_of_name (const char *name)
{
  const Index *index = get_index ();
  char copy[MAX_NAME_LENGTH + 2];
  char *method;

  if (!name)
    return LS_CALL_OTHER;
  g_strlcpy (copy, name, MAX_NAME_LENGTH + 1);
  strip_endings (copy);
  method = find_method (copy);
  if (method)
    return look_up (index, index->methods, method);
  return look_up (index, index->functions, skip_wrappers (copy));
}
