#include "model/privacy/word-set.h"

#include "model/base/id-table.h"

#define N_BYTE_VALUES 256
#define FIRST_NON_ASCII 0x80

typedef struct
{
  LsIdKey key; /* the parent's number, and a character */
  guint number;
  gpointer value;
} Node;

struct _LsWordSet
{
  GHashTable *nodes;
  gboolean can_start[N_BYTE_VALUES];
};

LsWordSet *
ls_word_set_new (void)
{
  LsWordSet *self = g_new0 (LsWordSet, 1);

  self->nodes = ls_id_table_new (g_free);
  return self;
}

void
ls_word_set_free (LsWordSet *self)
{
  g_hash_table_unref (self->nodes);
  g_free (self);
}

/* In lower case. A byte that is no UTF-8 stands for itself. */
static gunichar
take_character (const char **at)
{
  guchar byte = (guchar) * *at;
  gunichar character = byte < FIRST_NON_ASCII ? G_MAXUINT32 : g_utf8_get_char_validated (*at, -1);

  if (!g_unichar_validate (character))
    {
      ++*at;
      return (guchar) g_ascii_tolower ((char) byte);
    }
  *at = g_utf8_next_char (*at);
  return g_unichar_tolower (character);
}

/* Scripts of wide characters put no spaces between words. */
static gboolean
is_letter (const char *at)
{
  gunichar character;

  if ((guchar) *at < FIRST_NON_ASCII)
    return g_ascii_isalnum (*at);
  character = take_character (&at);
  return g_unichar_isalnum (character) && !g_unichar_iswide (character);
}

/* After an escape such as "%20" or "\n", a word may start although a letter comes before it. */
static gboolean
starts_word (const char *text, const char *at)
{
  const char *previous = g_utf8_find_prev_char (text, at);

  return previous == NULL || !is_letter (previous) || !is_letter (at)
         || (at - text >= 3 && at[-3] == '%')
         || (at - text >= 2 && at[-2] == '\\' && (at[-1] == 'n' || at[-1] == 't'));
}

void
ls_word_set_add (LsWordSet *self, const char *word, gsize length, gpointer value)
{
  Node *node = NULL;

  for (const char *at = word; at < word + length;)
    {
      node = ls_id_table_ensure (self->nodes, node ? node->number : 0, take_character (&at),
                                 sizeof *node);
      if (node->number == 0)
        node->number = g_hash_table_size (self->nodes);
    }
  if (node != NULL && node->value == NULL)
    node->value = value;
  self->can_start[(guchar) g_ascii_tolower (*word)] =
      self->can_start[(guchar) g_ascii_toupper (*word)] = TRUE;
  /* Its other case may start with another byte. */
  for (guint byte = FIRST_NON_ASCII; (guchar) *word >= FIRST_NON_ASCII && byte < N_BYTE_VALUES;
       byte++)
    self->can_start[byte] = TRUE;
}

static gpointer
match (const LsWordSet *self, const char *at, const char **end)
{
  const Node *node = NULL;
  gpointer value = NULL;

  while (*at != '\0')
    {
      const char *last = at;

      node = ls_id_table_find (self->nodes, node ? node->number : 0, take_character (&at));
      if (node == NULL)
        break;
      if (node->value != NULL && !(is_letter (last) && is_letter (at)))
        {
          value = node->value;
          *end = at;
        }
    }
  return value;
}

gpointer
ls_word_set_find (const LsWordSet *self, const char *text, const char **start, const char **end)
{
  if (g_hash_table_size (self->nodes) == 0)
    return NULL;
  for (const char *at = *start; *at != '\0'; at++)
    {
      gpointer value =
          self->can_start[(guchar) *at] && starts_word (text, at) ? match (self, at, end) : NULL;

      if (value != NULL)
        {
          *start = at;
          return value;
        }
    }
  return NULL;
}
