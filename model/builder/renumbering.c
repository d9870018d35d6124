#include "model/builder/renumbering.h"

#include <string.h>

#define WORD_BITS 64
#define LEAF_WORDS 64
#define LEAF_BITS ((guint64) LEAF_WORDS * WORD_BITS)

struct _LsRenumberingLeaf
{
  guint64 words[LEAF_WORDS];
  guint32 ranks[LEAF_WORDS]; /* by word: how many members come before it */
};

static LsRenumberingLeaf *
find_leaf (const LsRenumbering *self, guint64 number)
{
  return number / LEAF_BITS < self->n_leaves ? self->leaves[number / LEAF_BITS] : NULL;
}

static guint
find_word (guint64 number)
{
  return (guint) (number / WORD_BITS % LEAF_WORDS);
}

void
ls_renumbering_clear (LsRenumbering *self)
{
  for (gsize i = 0; i < self->n_leaves; i++)
    g_free (self->leaves[i]);
  g_free (self->leaves);
  *self = (LsRenumbering){ 0 };
}

void
ls_renumbering_add (LsRenumbering *self, guint32 number)
{
  gsize index = number / LEAF_BITS;

  if (index >= self->n_leaves)
    {
      gsize n_leaves = MAX (index + 1, 2 * self->n_leaves);

      self->leaves = g_renew (LsRenumberingLeaf *, self->leaves, n_leaves);
      memset (self->leaves + self->n_leaves, 0, (n_leaves - self->n_leaves) * sizeof *self->leaves);
      self->n_leaves = n_leaves;
    }
  if (self->leaves[index] == NULL)
    self->leaves[index] = g_new0 (LsRenumberingLeaf, 1);
  self->leaves[index]->words[find_word (number)] |= (guint64) 1 << number % WORD_BITS;
}

gboolean
ls_renumbering_has (const LsRenumbering *self, guint32 number)
{
  const LsRenumberingLeaf *leaf = find_leaf (self, number);

  return leaf != NULL && (leaf->words[find_word (number)] >> number % WORD_BITS & 1);
}

void
ls_renumbering_finish (LsRenumbering *self)
{
  guint32 rank = 0;

  for (gsize i = 0; i < self->n_leaves; i++)
    for (guint word = 0; self->leaves[i] != NULL && word < LEAF_WORDS; word++)
      {
        self->leaves[i]->ranks[word] = rank;
        rank += (guint32) __builtin_popcountll (self->leaves[i]->words[word]);
      }
}

guint32
ls_renumbering_get (const LsRenumbering *self, guint32 number)
{
  const LsRenumberingLeaf *leaf = find_leaf (self, number);
  guint64 below = ((guint64) 1 << number % WORD_BITS) - 1;
  guint word = find_word (number);

  if (number == 0 || !ls_renumbering_has (self, number))
    return 0;
  return leaf->ranks[word] + (guint32) __builtin_popcountll (leaf->words[word] & below);
}

gboolean
ls_renumbering_seek (const LsRenumbering *self, guint64 *number)
{
  while (*number / LEAF_BITS < self->n_leaves)
    {
      const LsRenumberingLeaf *leaf = find_leaf (self, *number);
      guint64 rest = leaf ? leaf->words[find_word (*number)] >> *number % WORD_BITS : 0;
      guint64 step = leaf ? WORD_BITS : LEAF_BITS;

      if (rest != 0)
        {
          *number += (guint64) __builtin_ctzll (rest);
          return TRUE;
        }
      *number += step - *number % step;
    }
  return FALSE;
}
