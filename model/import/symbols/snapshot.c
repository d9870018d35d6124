#include "model/import/symbols/snapshot.h"

#include <string.h>

#define PERF_X86_PC 8
#define PERF_X86_R8 16
#define PERF_ARM64_PC 32
#define DWARF_X86_R8 8
#define N_X86_NUMBERED_REGISTERS 8

LsMachine
ls_machine_find (const char *name, gboolean is_32_bit)
{
  if (g_str_equal (name, "x86_64") || (name[0] == 'i' && g_str_has_suffix (name, "86")))
    return is_32_bit ? LS_MACHINE_I386 : LS_MACHINE_X86_64;
  if (g_str_equal (name, "aarch64") || g_str_equal (name, "arm64"))
    return is_32_bit ? LS_MACHINE_OTHER : LS_MACHINE_ARM64;
  return LS_MACHINE_OTHER;
}

const LsMachineFacts *
ls_machine_get_facts (LsMachine machine)
{
  static const LsMachineFacts facts[] = {
    [LS_MACHINE_X86_64] = { .word_bytes = 8,
                            .n_registers = 16,
                            .stack_pointer = 7,
                            .frame_pointer = 6 },
    [LS_MACHINE_I386] = { .word_bytes = 4,
                          .n_registers = 8,
                          .stack_pointer = 4,
                          .frame_pointer = 5 },
    [LS_MACHINE_ARM64] = { .word_bytes = 8,
                           .n_registers = 32,
                           .stack_pointer = 31,
                           .frame_pointer = 29 },
  };

  return &facts[machine];
}

/* LS_MAX_REGISTERS or more for one that unwinding has no use for. */
static guint
find_dwarf_number (LsMachine machine, guint perf_number)
{
  /* In the kernel's order: ax, bx, cx, dx, si, di, bp, sp. */
  static const guint8 wide[] = { 0, 3, 2, 1, 4, 5, 6, 7 };
  static const guint8 narrow[] = { 0, 3, 1, 2, 6, 7, 5, 4 };

  if (machine == LS_MACHINE_ARM64)
    return perf_number;
  if (perf_number < G_N_ELEMENTS (wide))
    return (machine == LS_MACHINE_I386 ? narrow : wide)[perf_number];
  if (machine == LS_MACHINE_X86_64 && perf_number - PERF_X86_R8 < N_X86_NUMBERED_REGISTERS)
    return perf_number - PERF_X86_R8 + DWARF_X86_R8;
  return LS_MAX_REGISTERS;
}

gboolean
ls_snapshot_set_perf_registers (LsSnapshot *self, LsMachine machine, guint64 mask,
                                const guint8 *values)
{
  guint pc_number = machine == LS_MACHINE_ARM64 ? PERF_ARM64_PC : PERF_X86_PC;

  if (machine == LS_MACHINE_OTHER || !(mask >> pc_number & 1))
    return FALSE;
  self->machine = machine;
  self->known = 0;
  for (; mask != 0; mask &= mask - 1, values += sizeof (guint64))
    {
      guint number = (guint) __builtin_ctzll (mask);
      guint64 value;

      memcpy (&value, values, sizeof value);
      if (number == pc_number)
        self->pc = GUINT64_FROM_LE (value);
      else
        ls_snapshot_set_register (self, find_dwarf_number (machine, number),
                                  GUINT64_FROM_LE (value));
    }
  self->stack_address = self->registers[ls_machine_get_facts (machine)->stack_pointer];
  return TRUE;
}

gboolean
ls_snapshot_get_register (const LsSnapshot *self, guint64 number, guint64 *value)
{
  const LsMachineFacts *facts = ls_machine_get_facts (self->machine);

  /* On x86 the number after the last register is the pc, which the rules of a PLT read. */
  if (number == facts->n_registers)
    *value = self->pc;
  else if (number < facts->n_registers && (self->known >> number & 1))
    *value = self->registers[number];
  else
    return FALSE;
  return TRUE;
}

gboolean
ls_snapshot_read_word (const LsSnapshot *self, guint64 address, guint64 *value)
{
  guint size = ls_machine_get_facts (self->machine)->word_bytes;
  guint64 offset = address - self->stack_address;

  if (offset >= self->stack_size || self->stack_size - offset < size)
    return FALSE;
  *value = 0;
  memcpy (value, self->stack + offset, size);
  *value = GUINT64_FROM_LE (*value);
  return TRUE;
}

void
ls_snapshot_set_register (LsSnapshot *self, guint number, guint64 value)
{
  if (number >= LS_MAX_REGISTERS)
    return;
  self->registers[number] = self->machine == LS_MACHINE_I386 ? (guint32) value : value;
  self->known |= 1U << number;
}
