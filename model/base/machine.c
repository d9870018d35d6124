#include "model/base/machine.h"

#include <string.h>

#include "model/base/text.h"

#define MAX_CARDS 16
#define MAX_CHARACTERS 120
#define ID_DIGITS 4

/* NULL if it cannot be read. */
static char *
dup_file (const char *root, const char *name)
{
  g_autofree char *path = g_build_filename (root, name, NULL);
  char *content = NULL;

  g_file_get_contents (path, &content, NULL, NULL);
  return content;
}

/* The rest of the first line of @text, which may be NULL, that starts with @key; or NULL. */
static char *
dup_value (const char *text, const char *key)
{
  g_autofree char *value = NULL;

  while (text != NULL && !g_str_has_prefix (text, key))
    text = strchr (text, '\n') ? strchr (text, '\n') + 1 : NULL;
  if (text == NULL)
    return NULL;
  text += strlen (key);
  text += strspn (text, " \t:=");
  value = g_strndup (text, strcspn (text, "\n"));
  return *value != '\0' ? ls_text_dup_line (value, MAX_CHARACTERS) : NULL;
}

char *
ls_machine_dup_cpu (const char *root)
{
  static const char *const keys[] = { "model name", "Model", "Hardware", "uarch" };
  g_autofree char *text = dup_file (root, "proc/cpuinfo");
  char *name = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (keys) && name == NULL; i++)
    name = dup_value (text, keys[i]);
  return name;
}

/* From the system's list of PCI ids, where a vendor's devices are indented under it. */
static char *
dup_pci_name (const char *root, const char *id)
{
  g_autofree char *list = dup_file (root, "usr/share/hwdata/pci.ids");
  g_autofree char *lower = g_ascii_strdown (id, -1);
  g_autofree char *vendor = g_strdup_printf ("\n%.*s  ", ID_DIGITS, lower);
  g_autofree char *device = g_strdup_printf ("\t%s  ", lower + MIN (strlen (lower), ID_DIGITS + 1));
  char *start;
  char *end;

  list = list ? list : dup_file (root, "usr/share/misc/pci.ids");
  start = list ? strstr (list, vendor) : NULL;
  if (start == NULL)
    return NULL;
  end = strchr (start + 1, '\n');
  while (end != NULL && (end[1] == '\t' || end[1] == '#'))
    end = strchr (end + 1, '\n');
  if (end != NULL)
    *end = '\0';
  return dup_value (start, device);
}

static char *
dup_gpu (const char *root, guint card)
{
  g_autofree char *path = g_strdup_printf ("sys/class/drm/card%u/device/uevent", card);
  g_autofree char *facts = dup_file (root, path);
  g_autofree char *driver = dup_value (facts, "DRIVER=");
  g_autofree char *id = dup_value (facts, "PCI_ID=");
  g_autofree char *name = id ? dup_pci_name (root, id) : NULL;
  g_autofree char *version_path = driver ? g_strdup_printf ("sys/module/%s/version", driver) : NULL;
  g_autofree char *version_text = driver ? dup_file (root, version_path) : NULL;
  g_autofree char *version = dup_value (version_text, "");
  GString *line;

  if (driver == NULL)
    return NULL;
  line = g_string_new (NULL);
  if (name != NULL)
    g_string_append_printf (line, "%s, ", name);
  if (id != NULL)
    g_string_append_printf (line, "PCI %s, ", id);
  g_string_append_printf (line, "%s%s%s", driver, version ? " " : "", version ? version : "");
  return g_string_free (line, FALSE);
}

GStrv
ls_machine_dup_gpus (const char *root)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  for (guint card = 0; card < MAX_CARDS; card++)
    {
      g_autofree char *line = dup_gpu (root, card);

      if (line != NULL)
        g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}
