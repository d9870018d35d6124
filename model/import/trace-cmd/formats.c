/* libtraceevent trusts its input, and evaluates the C expressions that say how to print an event.
 * It is therefore given only the list of fields, and only if that has the shape a kernel writes. */
#include "model/import/trace-cmd/formats.h"

#include <string.h>

#define MAX_FORMAT_BYTES (32 << 10)
#define MAX_TOTAL_BYTES (32 << 20)

/* Spelled out, because GRegex counts Latin-1 letters as word characters. */
#define WORD "[A-Za-z_][A-Za-z0-9_]*+"
#define NEXT_WORD "(?: ?\\*++ ?| )" WORD
/* "char *name" or "u8 name[4]". */
#define FIXED WORD "(?:" NEXT_WORD ")++(?:\\[[A-Za-z0-9_ +*/()<-]*+\\])?"
/* "__data_loc char[] name". */
#define DYNAMIC "__(?:data|rel)_loc(?:" NEXT_WORD ")++\\[\\] " WORD
#define FIELD                                                                                      \
  "\\tfield:(?:" DYNAMIC "|" FIXED                                                                 \
  ");\\toffset:[0-9]{1,7};\\tsize:[0-9]{1,7};(?:\\tsigned:[01];)?\\n"

struct _LsDatFormats
{
  struct tep_handle *parser;
  GRegex *head_shape;
  GRegex *field_shape;
  GHashTable *texts;  /* by id, until they are parsed */
  GHashTable *events; /* by id; they belong to the parser */
  gsize total_bytes;
};

/* The library parses through global variables, and several files may be loading. */
G_LOCK_DEFINE_STATIC (library);

LsDatFormats *
ls_dat_formats_new (void)
{
  LsDatFormats *self = g_new0 (LsDatFormats, 1);

  G_LOCK (library);
  tep_set_loglevel (TEP_LOG_NONE);
  self->parser = tep_alloc ();
  G_UNLOCK (library);
  self->head_shape = g_regex_new ("name: [A-Za-z0-9_]++\\nID: [0-9]{1,5}\\nformat:\\n",
                                  G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  self->field_shape = g_regex_new (FIELD, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  self->texts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->events = g_hash_table_new (NULL, NULL);
  return self;
}

void
ls_dat_formats_free (LsDatFormats *self)
{
  tep_free (self->parser);
  g_regex_unref (self->head_shape);
  g_regex_unref (self->field_shape);
  g_hash_table_unref (self->texts);
  g_hash_table_unref (self->events);
  g_free (self);
}

void
ls_dat_formats_add (LsDatFormats *self, const char *text)
{
  const char *id = strstr (text, "\nID: ");
  const char *end = strstr (text, "print fmt:");
  gsize length = end ? (gsize) (end - text) : strlen (text);

  if (id == NULL || length > MAX_FORMAT_BYTES || self->total_bytes > MAX_TOTAL_BYTES)
    return;
  self->total_bytes += length;
  g_hash_table_insert (
      self->texts, GUINT_TO_POINTER ((guint16) g_ascii_strtoull (id + strlen ("\nID: "), NULL, 10)),
      g_strndup (text, length));
}

/* Moves what matches @shape from the start of *@text to @clean. */
static gboolean
take_match (const GRegex *shape, const char **text, GString *clean)
{
  g_autoptr (GMatchInfo) match = NULL;
  int length = 0;

  if (!g_regex_match (shape, *text, 0, &match) || !g_match_info_fetch_pos (match, 0, NULL, &length))
    return FALSE;
  g_string_append_len (clean, *text, length);
  *text += length;
  return TRUE;
}

/* Copies a list of fields and the empty line that ends it. A field whose declaration is beyond the
 * library, such as a function pointer, is declared anew by its place. */
static gboolean
take_fields (const LsDatFormats *self, const char **text, GString *clean)
{
  while (**text != '\n' && **text != '\0')
    if (!take_match (self->field_shape, text, clean))
      {
        const char *end = strchr (*text, '\n');
        const char *place = end ? g_strstr_len (*text, end - *text, ";\toffset:") : NULL;
        g_autofree char *line = NULL;
        const char *rest;

        if (place == NULL)
          return FALSE;
        rest = line =
            g_strdup_printf ("\tfield:u64 at_%u%.*s\n",
                             (guint) g_ascii_strtoull (place + strlen (";\toffset:"), NULL, 10),
                             (int) (end - place), place);
        if (!take_match (self->field_shape, &rest, clean))
          return FALSE;
        *text = end + 1;
      }
  *text += **text == '\n';
  g_string_append_c (clean, '\n');
  return TRUE;
}

static struct tep_event *
parse (LsDatFormats *self, const char *text)
{
  g_autoptr (GString) clean = g_string_new (NULL);
  struct tep_event *event = NULL;

  if (!take_match (self->head_shape, &text, clean) || *text != '\t')
    return NULL;
  /* The fields that all events share, and then its own. */
  for (guint list = 0; list < 2; list++)
    if (!take_fields (self, &text, clean))
      return NULL;
  g_string_append (clean, "print fmt: \"-\"\n");
  G_LOCK (library);
  if (tep_parse_format (self->parser, &event, clean->str, clean->len, "events")
      != TEP_ERRNO__SUCCESS)
    event = NULL;
  G_UNLOCK (library);
  return event;
}

const struct tep_event *
ls_dat_formats_find (LsDatFormats *self, guint16 id)
{
  gpointer key = GUINT_TO_POINTER (id);
  struct tep_event *event = g_hash_table_lookup (self->events, key);
  const char *text = event ? NULL : g_hash_table_lookup (self->texts, key);

  if (text != NULL)
    {
      event = parse (self, text);
      g_hash_table_insert (self->events, key, event);
      g_hash_table_remove (self->texts, key);
    }
  return event;
}
