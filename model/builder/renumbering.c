#include "model/builder/renumbering.h"

#include <string.h>

#define WORD_BITS 64

void
ls_renumbering_clear (LsRenumbering *self)
{
  g_free (self->words);
  g_free (self->ranks);
  *self = (LsRenumbering){ 0 };
}

void
ls_renumbering_add (LsRenumbering *self, guint32 number)
{
  gsize word = number / WORD_BITS;

  if (word >= self->n_words)
    {
      gsize n_words = MAX (word + 1, 2 * self->n_words);

      self->words = g_renew (guint64, self->words, n_words);
      memset (self->words + self->n_words, 0, (n_words - self->n_words) * sizeof *self->words);
      self->n_words = n_words;
    }
  self->words[word] |= (guint64) 1 << number % WORD_BITS;
}

gboolean
ls_renumbering_has (const LsRenumbering *self, guint32 number)
{
  return number / WORD_BITS < self->n_words
         && (self->words[number / WORD_BITS] >> number % WORD_BITS & 1);
}

void
ls_renumbering_finish (LsRenumbering *self)
{
  guint32 rank = 0;

  self->ranks = g_new (guint32, self->n_words);
  for (gsize word = 0; word < self->n_words; word++)
    {
      self->ranks[word] = rank;
      rank += (guint32) __builtin_popcountll (self->words[word]);
    }
}

guint32
ls_renumbering_get (const LsRenumbering *self, guint32 number)
{
  guint64 below = ((guint64) 1 << number % WORD_BITS) - 1;

  if (number == 0 || !ls_renumbering_has (self, number))
    return 0;
  return self->ranks[number / WORD_BITS]
         + (guint32) __builtin_popcountll (self->words[number / WORD_BITS] & below);
}

gboolean
ls_renumbering_seek (const LsRenumbering *self, guint64 *number)
{
  for (; *number / WORD_BITS < self->n_words; *number += WORD_BITS - *number % WORD_BITS)
    {
      guint64 rest = self->words[*number / WORD_BITS] >> *number % WORD_BITS;

      if (rest != 0)
        {
          *number += (guint64) __builtin_ctzll (rest);
          return TRUE;
        }
    }
  return FALSE;
}
