#include "model/import/symbols/unwinder.h"

#include <dwarf.h>

#include "model/import/symbols/frame-search.h"
#include "model/import/symbols/symbols.h"

#define MAX_FRAMES 1024
#define MAX_OPERANDS 16
/* Above these, a return address may hold a signature. */
#define ARM64_ADDRESS_MASK ((G_GUINT64_CONSTANT (1) << 48) - 1)

typedef enum
{
  STEP_FAILED,
  STEP_TO_CALLER,
  STEP_TO_INTERRUPTED, /* out of a signal handler */
  STEP_AT_ROOT,
} Step;

/* The state of one DWARF expression. */
typedef struct
{
  const LsSnapshot *frame;
  guint64 cfa; /* the canonical frame address: the stack pointer before the call */
  guint64 operands[MAX_OPERANDS];
  guint depth;
  gboolean is_value; /* the result is the value itself, and not its address */
} Evaluation;

static gboolean
push (Evaluation *self, guint64 value)
{
  if (self->depth == MAX_OPERANDS)
    return FALSE;
  self->operands[self->depth++] = value;
  return TRUE;
}

static gboolean
pop (Evaluation *self, guint64 *value)
{
  if (self->depth == 0)
    return FALSE;
  *value = self->operands[--self->depth];
  return TRUE;
}

static gboolean
push_register (Evaluation *self, guint64 number, guint64 offset)
{
  guint64 value;

  return ls_snapshot_get_register (self->frame, number, &value) && push (self, value + offset);
}

static gboolean
apply_binary (Evaluation *self, guint atom)
{
  guint64 a, b;

  if (!pop (self, &b) || !pop (self, &a))
    return FALSE;
  switch (atom)
    {
    case DW_OP_plus:
      return push (self, a + b);
    case DW_OP_minus:
      return push (self, a - b);
    case DW_OP_mul:
      return push (self, a * b);
    case DW_OP_and:
      return push (self, a & b);
    case DW_OP_or:
      return push (self, a | b);
    case DW_OP_shl:
      return push (self, b < 64 ? a << b : 0);
    case DW_OP_ge:
      return push (self, (gint64) a >= (gint64) b);
    default:
      return FALSE;
    }
}

/* The operations that compilers, linkers and the C library's assembly put in unwind rules. */
static gboolean
apply (Evaluation *self, const Dwarf_Op *op)
{
  guint64 top;

  if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
    return push (self, op->atom - DW_OP_lit0);
  if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts)
    return push (self, op->number);
  if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
    return push_register (self, op->atom - DW_OP_breg0, op->number);
  switch (op->atom)
    {
    case DW_OP_bregx:
      return push_register (self, op->number, op->number2);
    case DW_OP_regx:
      self->is_value = TRUE;
      return push_register (self, op->number, 0);
    case DW_OP_stack_value:
      self->is_value = TRUE;
      return TRUE;
    case DW_OP_call_frame_cfa:
      return push (self, self->cfa);
    case DW_OP_plus_uconst:
      return pop (self, &top) && push (self, top + op->number);
    case DW_OP_deref:
      return pop (self, &top) && ls_snapshot_read_word (self->frame, top, &top) && push (self, top);
    case DW_OP_drop:
      return pop (self, &top);
    default:
      return apply_binary (self, op->atom);
    }
}

static gboolean
evaluate (Evaluation *self, const Dwarf_Op *ops, gsize n_ops, guint64 *result)
{
  self->depth = 0;
  self->is_value = FALSE;
  for (gsize i = 0; i < n_ops; i++)
    if (!apply (self, &ops[i]))
      return FALSE;
  return pop (self, result);
}

/* The caller's value of a register. *@is_undefined tells that the rules give it none. */
static gboolean
restore (Evaluation *self, Dwarf_Frame *rules, guint number, guint64 *value, gboolean *is_undefined)
{
  Dwarf_Op room[3], *ops;
  size_t n_ops;

  *is_undefined = FALSE;
  if (dwarf_frame_register (rules, (int) number, room, &ops, &n_ops) != 0)
    return FALSE;
  /* An undefined register is kept too: libdw's defaults call some that a callee preserves so. */
  if (n_ops == 0)
    {
      *is_undefined = ops != NULL;
      return ls_snapshot_get_register (self->frame, number, value);
    }
  if (!evaluate (self, ops, n_ops, value))
    return FALSE;
  if (self->is_value)
    return TRUE;
  /* In an epilogue the rules still name the slot of a register that has been popped already. */
  if (*value < self->frame->stack_address
      && number < ls_machine_get_facts (self->frame->machine)->n_registers)
    return ls_snapshot_get_register (self->frame, number, value);
  return ls_snapshot_read_word (self->frame, *value, value);
}

static Step
step_by_rules (const LsSnapshot *frame, Dwarf_Frame *rules, LsSnapshot *caller)
{
  const LsMachineFacts *facts = ls_machine_get_facts (frame->machine);
  Evaluation evaluation = { frame };
  bool is_signal_frame = false;
  int return_register = dwarf_frame_info (rules, NULL, NULL, &is_signal_frame);
  gboolean is_undefined, has_return;
  Dwarf_Op *ops;
  size_t n_ops;
  guint64 value;

  if (return_register < 0 || dwarf_frame_cfa (rules, &ops, &n_ops) != 0
      || !evaluate (&evaluation, ops, n_ops, &value))
    return STEP_FAILED;
  evaluation.cfa = value;
  has_return = restore (&evaluation, rules, (guint) return_register, &caller->pc, &is_undefined);
  if (is_undefined || !has_return)
    return is_undefined ? STEP_AT_ROOT : STEP_FAILED;
  for (guint i = 0; i < facts->n_registers; i++)
    if (restore (&evaluation, rules, i, &value, &is_undefined))
      ls_snapshot_set_register (caller, i, value);
  ls_snapshot_set_register (caller, facts->stack_pointer, evaluation.cfa);
  return is_signal_frame ? STEP_TO_INTERRUPTED : STEP_TO_CALLER;
}

static Step
step_by_frame_pointer (const LsSnapshot *frame, LsSnapshot *caller)
{
  const LsMachineFacts *facts = ls_machine_get_facts (frame->machine);
  guint64 record, outer_record;

  if (!ls_snapshot_get_register (frame, facts->frame_pointer, &record)
      || !ls_snapshot_read_word (frame, record, &outer_record)
      || !ls_snapshot_read_word (frame, record + facts->word_bytes, &caller->pc))
    return STEP_FAILED;
  ls_snapshot_set_register (caller, facts->frame_pointer, outer_record);
  ls_snapshot_set_register (caller, facts->stack_pointer, record + 2 * (guint64) facts->word_bytes);
  return STEP_TO_CALLER;
}

/* Turns @frame, which runs the code at @address, into its caller's. */
static Step
step (const LsAddressSpace *space, guint64 address, LsSnapshot *frame)
{
  const LsRegion *region = ls_address_space_find (space, address);
  g_autofree Dwarf_Frame *rules =
      region ? ls_module_dup_unwind_rules (region->module, address - region->bias) : NULL;
  guint sp = ls_machine_get_facts (frame->machine)->stack_pointer;
  LsSnapshot caller = *frame;
  Step result;

  caller.known = 0;
  result = rules ? step_by_rules (frame, rules, &caller) : step_by_frame_pointer (frame, &caller);
  if (result == STEP_FAILED && rules != NULL && ls_recover_frame_pointer (space, address, frame))
    result = step_by_rules (frame, rules, &caller);
  if (result == STEP_FAILED || result == STEP_AT_ROOT)
    return result;
  if (caller.machine == LS_MACHINE_ARM64)
    caller.pc &= ARM64_ADDRESS_MASK;
  /* A caller that is not code, or lies no further out, comes from stale data. */
  if (ls_address_space_find (space, caller.pc) == NULL
      || caller.registers[sp] < frame->registers[sp]
      || (caller.registers[sp] == frame->registers[sp] && caller.pc == frame->pc))
    return STEP_FAILED;
  *frame = caller;
  return result;
}

gboolean
ls_unwind (const LsAddressSpace *space, const LsSnapshot *snapshot, GArray *frames)
{
  LsSnapshot frame = *snapshot;
  Step last = STEP_TO_INTERRUPTED;

  for (guint depth = 0; depth < MAX_FRAMES && last != STEP_FAILED && last != STEP_AT_ROOT; depth++)
    {
      LsCodeAddress code = { .address = frame.pc - (last == STEP_TO_CALLER) };

      g_array_append_val (frames, code);
      last = step (space, code.address, &frame);
    }
  return last == STEP_AT_ROOT;
}
