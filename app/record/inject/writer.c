#include "app/record/inject/writer.h"

#include <errno.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

#include "app/record/inject/pages.h"

#define MAX_TEXT_BYTES 1024
#define SLOW_CALL_NS 1000000
#define STACK_BYTES 12288
#define FNV_OFFSET 2166136261U
#define FNV_PRIME 16777619U

bool
ls_inject_wants (LsWants wants)
{
  LsRing *ring = ls_ring_attach ();

  return ring != NULL && (atomic_load_explicit (&ring->wants, memory_order_relaxed) & wants) != 0;
}

uint64_t
ls_inject_new_correlation (void)
{
  LsRing *ring = ls_ring_attach ();

  return ring != NULL ? (uint64_t) atomic_fetch_add (&ring->last_correlation, 1) + 1 : 1;
}

void
ls_inject_drop (uint32_t count)
{
  if (ls_inject_wants (LS_WANTS_CALLS | LS_WANTS_GPU))
    atomic_fetch_add (&ls_ring_attach ()->n_dropped, count);
}

/* Returns where the numbers go. */
static uint64_t *
fill_in (LsEntry *entry, int64_t time_ns, size_t n_numbers, const char *text, size_t text_bytes)
{
  uint64_t *numbers = (uint64_t *) (entry + 1);

  entry->time_ns = time_ns;
  if (text_bytes > 0)
    {
      numbers[n_numbers + (text_bytes - 1) / sizeof *numbers] = 0;
      memcpy (numbers + n_numbers, text, text_bytes);
    }
  return numbers;
}

static size_t
limit_text (size_t text_bytes)
{
  return text_bytes < MAX_TEXT_BYTES ? text_bytes : MAX_TEXT_BYTES;
}

void
ls_inject_write (LsEntryKind kind, int64_t time_ns, const uint64_t *numbers, size_t n_numbers,
                 const char *text, size_t text_bytes)
{
  LsEntry *entry =
      ls_inject_wants (LS_WANTS_CALLS | LS_WANTS_GPU)
          ? ls_ring_reserve (ls_ring_attach (), kind, n_numbers, limit_text (text_bytes))
          : NULL;
  uint64_t *out;

  if (entry == NULL)
    return;
  out = fill_in (entry, time_ns, n_numbers, text, limit_text (text_bytes));
  for (size_t i = 0; i < n_numbers; i++)
    out[i] = numbers[i];
  ls_ring_publish (entry);
}

/* Processes that describe a call alike share its id. 0 if the table is full. */
static uint32_t
register_type (LsRing *ring, const char *description)
{
  size_t length = strnlen (description, LS_RING_DESCRIPTION_BYTES - 1);
  uint32_t hash = FNV_OFFSET;

  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char) description[i]) * FNV_PRIME;
  for (uint32_t i = 0; i < LS_RING_TYPES; i++)
    {
      uint32_t index = (hash + i) % LS_RING_TYPES;
      LsRingType *type = &ring->types[index];
      uint32_t state = LS_SLOT_FREE;

      if (atomic_compare_exchange_strong (&type->state, &state, LS_SLOT_CLAIMED))
        {
          memcpy (type->description, description, length);
          atomic_store (&type->state, LS_SLOT_READY);
          return index + 1;
        }
      if (state == LS_SLOT_READY && memcmp (type->description, description, length) == 0
          && type->description[length] == '\0')
        return index + 1;
    }
  return 0;
}

/* In the order of LS_STACK_FIELD_...; the machines are numbered as in LsMachine. */
static bool
read_registers (const ucontext_t *context, uint64_t *fields)
{
#if defined(__x86_64__)
  const greg_t *registers = context->uc_mcontext.gregs;
  const uint64_t values[] = { 1, registers[REG_RIP], registers[REG_RSP], registers[REG_RBP] };
#elif defined(__i386__)
  const uint32_t *registers = (const uint32_t *) context->uc_mcontext.gregs;
  const uint64_t values[] = { 2, registers[REG_EIP], registers[REG_ESP], registers[REG_EBP] };
#elif defined(__aarch64__)
  const mcontext_t *machine = &context->uc_mcontext;
  const uint64_t values[] = { 3, machine->pc, machine->sp, machine->regs[29] };
#else
  const uint64_t values[LS_N_STACK_FIELDS] = { 0 };
#endif

  memcpy (fields, values, sizeof values);
  return values[LS_STACK_FIELD_MACHINE] != 0;
}

/* The kernel copies, since it stops at the stack's end where memcpy() would crash. The recorder
 * unwinds the copy, which spares the program an unwinder. */
static void
write_stack (LsRing *ring, int64_t time_ns)
{
  int saved_errno = errno;
  uint64_t fields[LS_N_STACK_FIELDS];
  ucontext_t context;
  LsEntry *entry = getcontext (&context) == 0 && read_registers (&context, fields)
                       ? ls_ring_reserve (ring, LS_ENTRY_CALL_STACK, LS_N_STACK_FIELDS, STACK_BYTES)
                       : NULL;

  if (entry != NULL)
    {
      uint64_t *numbers = fill_in (entry, time_ns, LS_N_STACK_FIELDS, NULL, 0);
      struct iovec to = { numbers + LS_N_STACK_FIELDS, STACK_BYTES };
      struct iovec from = { (void *) (uintptr_t) fields[LS_STACK_FIELD_STACK_POINTER],
                            STACK_BYTES };
      ssize_t count = process_vm_readv (getpid (), &to, 1, &from, 1, 0);

      memcpy (numbers, fields, sizeof fields);
      entry->n_bytes = count > 0 ? (uint32_t) count : 0;
      ls_ring_publish (entry);
    }
  errno = saved_errno;
}

int64_t
ls_call_begin (void)
{
  return ls_inject_wants (LS_WANTS_CALLS) ? ls_inject_now () : 0;
}

static uint32_t
get_type_id (LsRing *ring, LsCallType *type)
{
  uint32_t id = atomic_load_explicit (&type->id, memory_order_acquire);

  if (id == 0)
    {
      id = register_type (ring, type->description);
      atomic_store_explicit (&type->id, id, memory_order_release);
    }
  return id;
}

void
ls_call_end (LsCallType *type, int64_t start_ns, const uint64_t *arguments, size_t n_arguments,
             const LsCallExtras *extras)
{
  static const LsCallExtras nothing;
  LsRing *ring = start_ns != 0 ? ls_ring_attach () : NULL;
  int64_t duration_ns;
  LsEntry *entry;
  uint64_t *numbers;

  if (ring == NULL)
    return;
  duration_ns = ls_inject_now () - start_ns;
  extras = extras != NULL ? extras : &nothing;
  if (duration_ns >= SLOW_CALL_NS)
    write_stack (ring, start_ns);
  entry = ls_ring_reserve (ring, LS_ENTRY_CALL, LS_N_CALL_FIELDS + n_arguments,
                           limit_text (extras->text_bytes));
  if (entry == NULL)
    return;

  numbers = fill_in (entry, start_ns, LS_N_CALL_FIELDS + n_arguments, extras->text,
                     limit_text (extras->text_bytes));
  numbers[LS_CALL_FIELD_TYPE] = get_type_id (ring, type);
  numbers[LS_CALL_FIELD_DURATION] = (uint64_t) duration_ns;
  numbers[LS_CALL_FIELD_CORRELATION] = extras->correlation;
  for (size_t i = 0; i < n_arguments; i++)
    numbers[LS_N_CALL_FIELDS + i] = arguments[i];
  ls_ring_publish (entry);
}
