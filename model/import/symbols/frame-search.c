#include "model/import/symbols/frame-search.h"

#define WORD_BYTES 8
#define MAX_PROLOGUE_BYTES 64
/* Between the locals and the return address lie at most the registers that a callee preserves. */
#define MAX_SAVED_REGISTERS 6

#define DIRECT_CALL 0xe8
#define DIRECT_CALL_BYTES 5
#define INDIRECT_GROUP 0xff
#define INDIRECT_CALL 2
#define MAX_CALL_BYTES 7

/* How a word on the stack could have got there. */
typedef enum
{
  CALL_NONE,
  CALL_OF_OTHER, /* which may have jumped on to this function, as a PLT entry does */
  CALL_INDIRECT,
  CALL_OF_THIS,
} Call;

typedef struct
{
  const LsAddressSpace *space;
  const LsSnapshot *frame;
  const LsRegion *region;
  guint64 start; /* of the function */
  guint64 end;
} Search;

static gint32
read_int32 (const guint8 *bytes)
{
  gint32 number;

  memcpy (&number, bytes, sizeof number);
  return GINT32_FROM_LE (number);
}

/* What the function takes off the stack pointer as it begins; it may take more later. */
static guint64
measure_locals (const Search *self, guint64 address)
{
  static const guint8 short_form[] = { 0x48, 0x83, 0xec }; /* sub $BYTE, %rsp */
  static const guint8 long_form[] = { 0x48, 0x81, 0xec };
  static const guint8 minus_128[] = { 0x48, 0x83, 0xc4, 0x80 }; /* add $-128, %rsp */
  gsize size = MIN (address - self->start, MAX_PROLOGUE_BYTES);
  const guint8 *code = ls_module_get_code (self->region->module, self->start - self->region->bias,
                                           size + sizeof long_form + sizeof (gint32));

  for (gsize at = 0; code != NULL && at < size; at++)
    {
      if (memcmp (code + at, short_form, sizeof short_form) == 0)
        return code[at + sizeof short_form];
      if (memcmp (code + at, long_form, sizeof long_form) == 0)
        return (guint32) read_int32 (code + at + sizeof long_form);
      if (memcmp (code + at, minus_128, sizeof minus_128) == 0)
        return minus_128[sizeof minus_128 - 1];
    }
  return 0;
}

/* The length of an instruction that consists of one byte and an operand, which starts with @form.
 */
static guint
measure_instruction (guint form)
{
  static const guint8 offset_bytes[] = { 0, 1, 4, 0 };
  const guint in_register = 3, indexed = 4, relative = 5;
  guint mode = form >> 6, base = form & 7;

  if (mode == 0 && base == relative)
    return 2 + sizeof (gint32);
  return 2 + offset_bytes[mode] + (mode != in_register && base == indexed);
}

static Call
find_call (const Search *self, guint64 return_address)
{
  const LsRegion *region = ls_address_space_find (self->space, return_address);
  const guint8 *code =
      region ? ls_module_get_code (region->module, return_address - region->bias - MAX_CALL_BYTES,
                                   MAX_CALL_BYTES)
             : NULL;
  const guint8 *end;

  if (code == NULL)
    return CALL_NONE;
  end = code + MAX_CALL_BYTES;
  if (end[-DIRECT_CALL_BYTES] == DIRECT_CALL
      && return_address + (guint64) read_int32 (end - sizeof (gint32)) == self->start)
    return CALL_OF_THIS;
  /* The function's earlier callees have left these. */
  if (return_address >= self->start && return_address <= self->end)
    return CALL_NONE;
  if (end[-DIRECT_CALL_BYTES] == DIRECT_CALL)
    return CALL_OF_OTHER;
  for (; code + 1 < end; code++)
    if (code[0] == INDIRECT_GROUP && (code[1] >> 3 & 7) == INDIRECT_CALL
        && code + measure_instruction (code[1]) == end)
      return CALL_INDIRECT;
  return CALL_NONE;
}

/* The first return address where a frame of a fixed size has it. */
static Call
search_nearby (const Search *self, guint64 *slot)
{
  Call call = CALL_NONE;
  guint64 word;

  for (guint i = 0; i < MAX_SAVED_REGISTERS; i++, *slot += WORD_BYTES)
    if (ls_snapshot_read_word (self->frame, *slot, &word)
        && (call = find_call (self, word)) != CALL_NONE)
      break;
  return call;
}

/* For a frame that has grown, as by an array of variable length. Changes @slot only on success. */
static gboolean
search_outwards (const Search *self, guint64 from, guint64 *slot)
{
  for (guint64 word; ls_snapshot_read_word (self->frame, from, &word); from += WORD_BYTES)
    if (word >= self->region->start && word < self->region->end
        && find_call (self, word) == CALL_OF_THIS)
      {
        *slot = from;
        return TRUE;
      }
  return FALSE;
}

gboolean
ls_recover_frame_pointer (const LsAddressSpace *space, guint64 address, LsSnapshot *frame)
{
  const LsMachineFacts *facts = ls_machine_get_facts (frame->machine);
  Search self = { space, frame, ls_address_space_find (space, address) };
  guint64 first, slot;
  Call call;

  if (frame->machine != LS_MACHINE_X86_64 || (frame->known >> facts->frame_pointer & 1)
      || self.region == NULL
      || !ls_module_find_function (self.region->module, address - self.region->bias, &self.start,
                                   &self.end))
    return FALSE;
  self.start += self.region->bias;
  self.end += self.region->bias;
  slot = first =
      frame->registers[facts->stack_pointer] + measure_locals (&self, address) + WORD_BYTES;
  call = search_nearby (&self, &slot);
  if (call < CALL_INDIRECT && !search_outwards (&self, first, &slot) && call == CALL_NONE)
    return FALSE;
  ls_snapshot_set_register (frame, facts->frame_pointer, slot - WORD_BYTES);
  return TRUE;
}
