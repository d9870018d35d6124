/* A thread's stack changes little between two samples, so a sample holds only the blocks that
 * differ from what the thread's previous one had at the same address. Blocks count from the stack
 * pointer up, and a mask has a bit for each one that is kept. */
#pragma once

#include <glib.h>

#define LS_STACK_BLOCK_BYTES ((gsize) 256)
#define LS_STACK_COPY_BYTES (64 * LS_STACK_BLOCK_BYTES)

/* The previous copy. All zeros is none. */
typedef struct
{
  guint64 address;
  gsize size;
  guint8 *bytes;
} LsStackCopy;

/* Becomes the @size bytes of @stack, which lie at @address. Writes what differs to @changes, which
 * has room for LS_STACK_COPY_BYTES, and returns the size of that. */
gsize ls_stack_copy_pack (LsStackCopy *self, guint64 address, const guint8 *stack, gsize size,
                          guint8 *changes, guint64 *kept_blocks);

/* The reverse. The copy ends before a kept block that the previous one lacks. */
void ls_stack_copy_unpack (LsStackCopy *self, guint64 address, const guint8 *changes, gsize size,
                           guint64 kept_blocks);

void ls_stack_copy_clear (LsStackCopy *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsStackCopy, ls_stack_copy_clear)
