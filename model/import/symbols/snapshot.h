/* A thread's registers and the top of its stack, from which its callers can be worked out. */
#pragma once

#include <glib.h>

#define LS_MAX_REGISTERS 32

typedef enum
{
  LS_MACHINE_OTHER,
  LS_MACHINE_X86_64,
  LS_MACHINE_I386,
  LS_MACHINE_ARM64,
} LsMachine;

/* Register numbers are DWARF's. */
typedef struct
{
  guint word_bytes;
  guint n_registers;
  guint stack_pointer;
  guint frame_pointer;
} LsMachineFacts;

typedef struct
{
  LsMachine machine;
  guint64 pc;
  guint64 registers[LS_MAX_REGISTERS]; /* by DWARF's numbers */
  guint32 known;                       /* a bit for each of them */
  const guint8 *stack;
  guint64 stack_address;
  gsize stack_size;
} LsSnapshot;

/* For a program of that width on the system that "uname -m" calls @name. */
LsMachine ls_machine_find (const char *name, gboolean is_32_bit);
const LsMachineFacts *ls_machine_get_facts (LsMachine machine);

/* Takes registers as perf_event_open() gives them: 8 bytes for each bit of @mask. The stack is
 * taken to start at the stack pointer. FALSE if the machine is not known or the pc is not among
 * them. */
gboolean ls_snapshot_set_perf_registers (LsSnapshot *self, LsMachine machine, guint64 mask,
                                         const guint8 *values);
/* These two fail for what was not captured. */
gboolean ls_snapshot_get_register (const LsSnapshot *self, guint64 number, guint64 *value);
gboolean ls_snapshot_read_word (const LsSnapshot *self, guint64 address, guint64 *value);
void ls_snapshot_set_register (LsSnapshot *self, guint number, guint64 value);
