#include <string.h>

#include "model/base/json-scan.h"
#include "model/privacy/anonymizer-private.h"
#include "model/privacy/spotting.h"
#include "model/privacy/word-set.h"

#define MIN_SECRET_BYTES 8
#define MAX_JSON_DEPTH 4
#define MAX_KNOWN_KEYS 10000

/* Something private that has been met. It gets its placeholder when it is first removed. */
typedef struct
{
  LsRemoval removal;
  LsPrivateKind kind;
} Secret;

struct _LsAnonymizer
{
  GHashTable *secrets[LS_N_PRIVATE_KINDS]; /* Secret, by its folded text */
  GPtrArray *removals[LS_N_PRIVATE_KINDS];
  GHashTable *roles;  /* LsKeyRole, by key */
  LsWordSet *words;   /* Secret, by what gives it away alone */
  GArray *spots;      /* of the text at hand */
  GPtrArray *spotted; /* the Secret of each of those */
  guint json_depth;   /* of the text at hand: JSON may hold text that is JSON */
};

static void
free_secret (gpointer data)
{
  Secret *secret = data;

  g_free (secret->removal.text);
  g_free (secret->removal.placeholder);
  g_free (secret);
}

LsAnonymizer *
ls_anonymizer_new (void)
{
  LsAnonymizer *self = g_new0 (LsAnonymizer, 1);

  for (guint kind = 0; kind < LS_N_PRIVATE_KINDS; kind++)
    {
      self->secrets[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_secret);
      self->removals[kind] = g_ptr_array_new ();
    }
  self->roles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->words = ls_word_set_new ();
  self->spots = g_array_new (FALSE, FALSE, sizeof (LsSpot));
  self->spotted = g_ptr_array_new ();
  return self;
}

void
ls_anonymizer_free (LsAnonymizer *self)
{
  for (guint kind = 0; kind < LS_N_PRIVATE_KINDS; kind++)
    {
      g_hash_table_unref (self->secrets[kind]);
      g_ptr_array_unref (self->removals[kind]);
    }
  g_hash_table_unref (self->roles);
  ls_word_set_free (self->words);
  g_array_unref (self->spots);
  g_ptr_array_unref (self->spotted);
  g_free (self);
}

static void
add_word (LsAnonymizer *self, const char *word, gsize length, Secret *secret)
{
  if (length <= LS_MAX_NAME_BYTES && !ls_word_is_ordinary (word, length))
    ls_word_set_add (self->words, word, length, secret);
}

/* "Ada Lovelace" also goes by either name, and "devbox.example.org" by its first. */
static void
add_words (LsAnonymizer *self, const LsSpot *spot, Secret *secret)
{
  const char *text = secret->removal.text;
  gsize length = strlen (text);

  if (spot->kind == LS_PRIVATE_USER || spot->kind == LS_PRIVATE_HOST)
    add_word (self, text, length, secret);
  if (spot->kind == LS_PRIVATE_HOST && !g_ascii_isdigit (*text))
    add_word (self, text, strcspn (text, ".:"), secret);
  for (const char *at = text; spot->kind == LS_PRIVATE_USER && *at != '\0';
       at += strspn (at, " \\"))
    {
      add_word (self, at, strcspn (at, " \\"), secret);
      at += strcspn (at, " \\");
    }
  if (spot->key != NULL && spot->end - spot->start >= MIN_SECRET_BYTES
      && ls_key_is_secret (spot->key, (gsize) (spot->key_end - spot->key)))
    add_word (self, spot->start, (gsize) (spot->end - spot->start), secret);
}

static Secret *
meet (LsAnonymizer *self, const LsSpot *spot)
{
  g_autofree char *text = g_strndup (spot->start, (gsize) (spot->end - spot->start));
  g_autofree char *folded = NULL;
  Secret *secret;

  if (spot->key != NULL)
    {
      g_autofree char *key = g_strndup (spot->key, (gsize) (spot->key_end - spot->key));
      g_autofree char *value = g_steal_pointer (&text);

      text = g_strconcat (key, "=", value, NULL);
    }
  folded = (spot->kind == LS_PRIVATE_USER || spot->kind == LS_PRIVATE_HOST)
                   && g_utf8_validate (text, -1, NULL)
               ? g_utf8_strdown (text, -1)
               : g_strdup (text);
  secret = g_hash_table_lookup (self->secrets[spot->kind], folded);
  if (secret != NULL)
    return secret;
  secret = g_new (Secret, 1);
  *secret = (Secret){ { g_steal_pointer (&text) }, spot->kind };
  g_hash_table_insert (self->secrets[spot->kind], g_steal_pointer (&folded), secret);
  add_words (self, spot, secret);
  return secret;
}

static const char *
count_removal (LsAnonymizer *self, Secret *secret)
{
  static const char *const nouns[LS_N_PRIVATE_KINDS] = { "user", NULL, "host", "value" };
  GPtrArray *removals = self->removals[secret->kind];

  if (secret->removal.count++ > 0)
    return secret->removal.placeholder;
  g_ptr_array_add (removals, &secret->removal);
  if (secret->kind == LS_PRIVATE_HOME)
    secret->removal.placeholder =
        removals->len == 1 ? g_strdup ("~") : g_strdup_printf ("~%u", removals->len);
  else
    secret->removal.placeholder = g_strdup_printf ("<%s%u>", nouns[secret->kind], removals->len);
  return secret->removal.placeholder;
}

/* By start. Of those that start together, the one that hides most comes first. */
static int
compare_spots (gconstpointer first, gconstpointer second)
{
  const LsSpot *a = first;
  const LsSpot *b = second;

  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end > b->end ? -1 : 1;
  return (int) b->kind - (int) a->kind;
}

/* What the key alone says of the text. */
static void
spot_by_key (LsSpotting *spotting, const char *key, gsize length)
{
  const char *text = spotting->text;
  LsPrivateKind kind = spotting->role == LS_KEY_USER ? LS_PRIVATE_USER : LS_PRIVATE_HOST;

  if (spotting->role == LS_KEY_VARIABLE && length > 0 && !g_str_has_prefix (text, "<value"))
    g_array_append_vals (
        spotting->spots,
        &(LsSpot){ LS_PRIVATE_VALUE, text, text + length, key, key ? key + strlen (key) : NULL },
        1);
  if ((spotting->role != LS_KEY_USER && spotting->role != LS_KEY_HOST) || spotting->spots->len > 0)
    return;
  for (const char *at = text; *at != '\0'; at += strspn (at, ", "))
    {
      const char *end = at + strcspn (at, ",");

      ls_spotting_add (spotting, kind, at, end);
      at = end;
    }
}

static void
spot_and_learn (LsAnonymizer *self, const char *key, LsKeyRole role, const char *text, gsize length)
{
  LsSpotting spotting = { text, role, self->spots };

  if (self->spots->len > 0)
    {
      g_array_set_size (self->spots, 0);
      g_ptr_array_set_size (self->spotted, 0);
    }
  ls_spotting_run (&spotting);
  spot_by_key (&spotting, key, length);
  if (self->spots->len > 1)
    g_array_sort (self->spots, compare_spots);
  for (guint i = 0; i < self->spots->len; i++)
    g_ptr_array_add (self->spotted, meet (self, &g_array_index (self->spots, LsSpot, i)));
}

/* Goes through the spots and the learnt words together. */
static gboolean
replace (LsAnonymizer *self, const char *text, GString *out)
{
  const char *done = text;
  LsSpot word = { .start = text };
  Secret *word_secret = ls_word_set_find (self->words, text, &word.start, &word.end);

  for (guint i = 0; i < self->spots->len || word_secret != NULL;)
    {
      const LsSpot *spot = i < self->spots->len ? &g_array_index (self->spots, LsSpot, i) : NULL;
      gboolean is_word =
          spot == NULL
          || (word_secret != NULL
              && (word.start < spot->start || (word.start == spot->start && word.end > spot->end)));
      Secret *secret = is_word ? word_secret : g_ptr_array_index (self->spotted, i++);

      spot = is_word ? &word : spot;
      if (spot->end > done)
        {
          g_string_append_len (out, done, MAX (spot->start - done, 0));
          g_string_append (out, count_removal (self, secret));
          done = spot->end;
        }
      else if (!is_word && secret->kind == LS_PRIVATE_USER)
        count_removal (self, secret); /* it went with its home */
      if (word_secret != NULL && word.end <= done)
        {
          word.start = done;
          word_secret = ls_word_set_find (self->words, text, &word.start, &word.end);
        }
    }
  if (done > text)
    g_string_append (out, done);
  return done > text;
}

gboolean
ls_anonymizer_clean (LsAnonymizer *self, const char *key, LsKeyRole role, const char *text,
                     gsize length, GString *out)
{
  if (role == LS_KEY_DROPPED)
    return out != NULL;
  if (self->json_depth < MAX_JSON_DEPTH && role != LS_KEY_VARIABLE
      && (text[0] == '{' || text[0] == '[') && strchr (text, '"') != NULL)
    {
      g_autofree char *padded = memcpy (g_malloc0 (length + LS_JSON_PADDING), text, length);
      gboolean is_changed;

      self->json_depth++;
      is_changed = ls_anonymizer_clean_json (self, role, padded, length, out);
      self->json_depth--;
      return is_changed;
    }
  spot_and_learn (self, key, role, text, length);
  return out != NULL && replace (self, text, out);
}

LsKeyRole
ls_anonymizer_get_role (LsAnonymizer *self, const char *key)
{
  gpointer known;
  LsKeyRole role;

  if (key == NULL)
    return LS_KEY_PLAIN;
  if (g_hash_table_lookup_extended (self->roles, key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  role = ls_key_get_role (key, strlen (key));
  if (g_hash_table_size (self->roles) < MAX_KNOWN_KEYS)
    g_hash_table_insert (self->roles, g_strdup (key), GUINT_TO_POINTER (role));
  return role;
}

void
ls_anonymizer_learn_text (LsAnonymizer *self, const char *key, const char *text)
{
  if (text != NULL)
    ls_anonymizer_clean (self, key, ls_anonymizer_get_role (self, key), text, strlen (text), NULL);
}

char *
ls_anonymizer_dup_value (LsAnonymizer *self, const char *key, const char *text)
{
  GString *out;

  if (self == NULL || text == NULL)
    return g_strdup (text);
  out = g_string_new (NULL);
  if (!ls_anonymizer_clean (self, key, ls_anonymizer_get_role (self, key), text, strlen (text),
                            out))
    g_string_assign (out, text);
  return g_string_free (out, FALSE);
}

char *
ls_anonymizer_dup_text (LsAnonymizer *self, const char *text)
{
  return ls_anonymizer_dup_value (self, NULL, text);
}

void
ls_anonymizer_append_json (LsAnonymizer *self, const char *json, gsize length, GString *out)
{
  if (self == NULL || !ls_anonymizer_clean_json (self, LS_KEY_PLAIN, json, length, out))
    g_string_append_len (out, json, (gssize) length);
}

const GPtrArray *
ls_anonymizer_get_removals (const LsAnonymizer *self, LsPrivateKind kind)
{
  return self->removals[kind];
}
