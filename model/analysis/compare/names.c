#include "model/analysis/compare/names.h"

#include <string.h>

#include "model/analysis/modules.h"
#include "model/analysis/profile/numbered.h"

#define MIN_ADDRESS_DIGITS 4
#define RUST_HASH_DIGITS 16

static gsize
count_hex (const char *text)
{
  return strspn (text, "0123456789abcdefABCDEF");
}

/* How much of @at is a part that changes between runs, and in *@stand_in what replaces it. */
static gsize
measure_variable (const char *at, const char **stand_in)
{
  gsize digits = *at != '\0' ? strspn (at + 1, G_CSET_DIGITS) : 0;

  *stand_in = "0x…";
  if (at[0] == '0' && at[1] == 'x' && count_hex (at + 2) >= MIN_ADDRESS_DIGITS)
    return 2 + count_hex (at + 2);
  *stand_in = "";
  /* Python's "model.py(505): forward". */
  if (*at == '(' && digits > 0 && g_str_has_prefix (at + 1 + digits, "): "))
    return digits + 2;
  if (g_str_has_prefix (at, "::h") && count_hex (at + 3) == RUST_HASH_DIGITS
      && at[3 + RUST_HASH_DIGITS] == '\0')
    return 3 + RUST_HASH_DIGITS;
  *stand_in = "$$Lambda";
  return g_str_has_prefix (at, "$$Lambda$")
             ? strlen ("$$Lambda$") + strspn (at + strlen ("$$Lambda$"), G_CSET_DIGITS "/")
             : 0;
}

/* Copies that a compiler makes of a function are that function. */
static void
cut_clone_suffix (GString *name)
{
  static const char *const suffixes[] = { " [clone .", ".isra.",     ".constprop.", ".part.",
                                          ".llvm.",    ".lto_priv.", ".__uniq.",    ".cold" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      const char *found = strstr (name->str, suffixes[i]);

      if (found != NULL && found > name->str
          && !g_ascii_isalpha (found[strlen (suffixes[i])]) == (i > 0))
        g_string_truncate (name, (gsize) (found - name->str));
    }
}

static char *
dup_nameless (const char *module, gboolean is_program)
{
  const char *version = strstr (module, ".so");
  gsize length = version ? (gsize) (version - module) : strlen (module);

  if (g_str_has_prefix (module, "jitted-")
      || (g_str_has_prefix (module, "perf-") && g_str_has_suffix (module, ".map")))
    return g_strdup ("[unknown] in JIT code");
  if (is_program)
    return g_strdup ("[unknown] in the program");
  if (*module == '\0' || g_str_equal (module, "[unknown]"))
    return g_strdup ("[unknown]");
  /* "libc-2.31.so" and "libc.so.6". */
  for (gsize at = 0; version != NULL && at < length; at++)
    if (module[at] == '-' && at + 1 + strspn (module + at + 1, G_CSET_DIGITS ".") >= length)
      length = at;
  return g_strdup_printf ("[unknown] in %.*s%s", (int) length, module, version ? ".so" : "");
}

char *
ls_compare_dup_name (const char *name, const char *module, gboolean is_program)
{
  gsize stem = module ? 0 : ls_name_measure_stem (name);
  const char *end = name + (stem > 0 ? stem : strlen (name));
  GString *result;

  if (module != NULL && !ls_function_has_name (name))
    return dup_nameless (module, is_program);
  result = g_string_sized_new ((gsize) (end - name) + 1);
  for (const char *at = name; at < end;)
    {
      const char *stand_in;
      gsize length = measure_variable (at, &stand_in);

      g_string_append_len (result, length > 0 ? stand_in : at, length > 0 ? -1 : 1);
      at += MAX (length, 1);
    }
  if (stem > 0)
    g_string_append_c (result, 'N');
  if (module != NULL)
    cut_clone_suffix (result);
  return g_string_free (result, FALSE);
}

char *
ls_compare_dup_thread_name (const char *name)
{
  GString *result = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at += MAX (strspn (at, G_CSET_DIGITS), 1))
    g_string_append_c (result, g_ascii_isdigit (*at) ? 'N' : *at);
  return g_string_free (result, FALSE);
}
