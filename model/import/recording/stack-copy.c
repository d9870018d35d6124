#include "model/import/recording/stack-copy.h"

#include <string.h>

/* NULL unless the copy has a whole block from @address on. */
static const guint8 *
find_block (const LsStackCopy *self, guint64 address)
{
  guint64 offset = address - self->address;

  return offset < self->size && self->size - offset >= LS_STACK_BLOCK_BYTES ? self->bytes + offset
                                                                            : NULL;
}

static void
assign (LsStackCopy *self, guint64 address, const guint8 *stack, gsize size)
{
  guint8 *bytes = g_realloc (self->bytes, size);

  if (bytes != NULL)
    memcpy (bytes, stack, size);
  *self = (LsStackCopy){ address, size, bytes };
}

gsize
ls_stack_copy_pack (LsStackCopy *self, guint64 address, const guint8 *stack, gsize size,
                    guint8 *changes, guint64 *kept_blocks)
{
  gsize n_changed = 0;

  size = MIN (size, LS_STACK_COPY_BYTES);
  *kept_blocks = 0;
  for (gsize at = 0; at < size; at += LS_STACK_BLOCK_BYTES)
    {
      gsize block_bytes = MIN (size - at, LS_STACK_BLOCK_BYTES);
      const guint8 *old =
          block_bytes == LS_STACK_BLOCK_BYTES ? find_block (self, address + at) : NULL;

      if (old != NULL && memcmp (old, stack + at, LS_STACK_BLOCK_BYTES) == 0)
        *kept_blocks |= G_GUINT64_CONSTANT (1) << at / LS_STACK_BLOCK_BYTES;
      else
        {
          memcpy (changes + n_changed, stack + at, block_bytes);
          n_changed += block_bytes;
        }
    }
  assign (self, address, stack, size);
  return n_changed;
}

void
ls_stack_copy_unpack (LsStackCopy *self, guint64 address, const guint8 *changes, gsize size,
                      guint64 kept_blocks)
{
  guint8 stack[LS_STACK_COPY_BYTES];
  gsize at = 0;

  for (gsize block_bytes = LS_STACK_BLOCK_BYTES;
       block_bytes == LS_STACK_BLOCK_BYTES && at < sizeof stack;
       at += block_bytes, kept_blocks >>= 1)
    {
      const guint8 *block = kept_blocks & 1 ? find_block (self, address + at) : changes;

      if (block == NULL)
        break;
      if (!(kept_blocks & 1))
        {
          block_bytes = MIN (size, LS_STACK_BLOCK_BYTES);
          changes += block_bytes;
          size -= block_bytes;
        }
      memcpy (stack + at, block, block_bytes);
    }
  assign (self, address, stack, at);
}

void
ls_stack_copy_clear (LsStackCopy *self)
{
  g_free (self->bytes);
  *self = (LsStackCopy){ 0 };
}
