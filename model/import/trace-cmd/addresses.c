#include "model/import/trace-cmd/addresses.h"

#include <string.h>

/* The list gives no sizes; an address further than this from a symbol is in unlisted code. */
#define MAX_FUNCTION_BYTES (256 << 10)
#define MAX_ENTRIES (1 << 21)
/* The kernel limits symbols and messages to less. */
#define MAX_TEXT_BYTES 4096

typedef struct
{
  guint64 address;
  const char *text;
} Entry;

/* Finds the text in what follows an address; NULL if it has none. */
typedef const char *(*Extract) (char *rest);

struct _LsDatAddresses
{
  char *symbol_text;
  GArray *symbols; /* made when first needed: most traces hold no function's address */
  GArray *strings;
  Entry latest_function; /* every marker has the same */
};

/* " t name\t[module]" */
static const char *
extract_symbol (char *rest)
{
  if (rest[0] != ' ' || rest[1] == '\0' || strchr ("tTwW", rest[1]) == NULL || rest[2] != ' ')
    return NULL;
  rest += strlen (" t ");
  rest[strcspn (rest, "\t ")] = '\0';
  /* ARM marks stretches of code and data with symbols such as "$x". */
  return *rest == '$' ? NULL : rest;
}

/* " : "text\n"" */
static const char *
extract_string (char *rest)
{
  char *start = strchr (rest, '"'), *end = strrchr (rest, '"'), *out = rest;

  if (start == end)
    return NULL;
  for (const char *in = start + 1; in < end; in++)
    if (*in == '\\' && in + 1 < end && strchr ("nt\"", in[1]) != NULL)
      {
        in++;
        *out++ = (char) (*in == 'n' ? '\n' : *in == 't' ? '\t' : '"');
      }
    else
      *out++ = *in;
  *out = '\0';
  return rest;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->address > second->address) - (first->address < second->address);
}

static GArray *
parse_list (char *text, Extract extract)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (char *line = text, *next; line != NULL && entries->len < MAX_ENTRIES; line = next)
    {
      Entry entry;
      char *rest;

      next = strchr (line, '\n');
      if (next != NULL)
        *next++ = '\0';
      entry.address = g_ascii_strtoull (line, &rest, 16);
      entry.text = extract (rest);
      /* A kernel that hides its addresses lists zeros. */
      if (entry.address != 0 && entry.text != NULL && strlen (entry.text) <= MAX_TEXT_BYTES)
        g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  return entries;
}

/* The text of the last entry that is at most @reach below @address. */
static const char *
find (const GArray *entries, guint64 address, guint64 reach)
{
  guint low = 0, high = entries->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (entries, Entry, middle).address <= address)
        low = middle + 1;
      else
        high = middle;
    }
  if (low == 0 || address - g_array_index (entries, Entry, low - 1).address > reach)
    return NULL;
  return g_array_index (entries, Entry, low - 1).text;
}

LsDatAddresses *
ls_dat_addresses_new (char *symbols, char *strings)
{
  LsDatAddresses *self = g_new0 (LsDatAddresses, 1);

  self->symbol_text = symbols;
  self->strings = parse_list (strings, extract_string);
  return self;
}

void
ls_dat_addresses_free (LsDatAddresses *self)
{
  g_clear_pointer (&self->symbols, g_array_unref);
  g_array_unref (self->strings);
  g_free (self);
}

const char *
ls_dat_addresses_find_string (const LsDatAddresses *self, guint64 address)
{
  return find (self->strings, address, 0);
}

void
ls_dat_addresses_append_function (LsDatAddresses *self, guint64 address, GString *text)
{
  const char *name;

  if (self->symbols == NULL)
    self->symbols = parse_list (self->symbol_text, extract_symbol);
  if (address != self->latest_function.address)
    self->latest_function = (Entry){ address, find (self->symbols, address, MAX_FUNCTION_BYTES) };
  name = self->latest_function.text;
  if (name != NULL)
    g_string_append (text, name);
  else
    g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", address);
}
