#include "app/record/gl/names.h"

#include <pthread.h>
#include <stdlib.h>

#define WORD_BITS 32
#define N_KEYS (LS_GL_N_SPACES << LS_GL_VALUE_BITS)
#define N_OBJECT_BITS 131072
#define SPACE_STRIDE 10007

/* The types of KHR_debug, and where they differ those of EXT_debug_label. The letters are those of
 * generator/opengl_names.py. */
static const struct
{
  uint16_t type;
  uint16_t older_type;
  char space;
} object_types[] = {
  { 0x82e0, 0x9151, 'B' }, /* buffer */
  { 0x82e7, 0x82e7, 'D' }, /* display list */
  { 0x8d40, 0x8d40, 'F' }, /* framebuffer */
  { 0x82e4, 0x8a4f, 'L' }, /* program pipeline */
  { 0x82e6, 0x82e6, 'M' }, /* sampler */
  { 0x82e2, 0x8b40, 'P' }, /* program */
  { 0x82e3, 0x9153, 'Q' }, /* query */
  { 0x8d41, 0x8d41, 'R' }, /* renderbuffer */
  { 0x82e1, 0x8b48, 'S' }, /* shader */
  { 0x1702, 0x1702, 'T' }, /* texture */
  { 0x8074, 0x9154, 'A' }, /* vertex array */
  { 0x8e22, 0x8e22, 'X' }, /* transform feedback */
};

static _Atomic uint32_t told_enumerants[N_KEYS / WORD_BITS];
/* By hash, and never cleared: it only spares a record for each object that had no name. */
static _Atomic uint32_t named_objects[N_OBJECT_BITS / WORD_BITS];

static bool
has_bit (_Atomic uint32_t *words, uint32_t bit)
{
  return atomic_load_explicit (&words[bit / WORD_BITS], memory_order_relaxed) >> bit % WORD_BITS
         & 1;
}

static void
set_bit (_Atomic uint32_t *words, uint32_t bit)
{
  atomic_fetch_or (&words[bit / WORD_BITS], 1U << bit % WORD_BITS);
}

static void
write_name (char space, uint64_t value, const char *text, size_t text_bytes)
{
  ls_inject_write (LS_ENTRY_OBJECT_NAME, ls_inject_now (),
                   (const uint64_t[]){ (uint64_t) space, value }, 2, text, text_bytes);
}

static int
compare_key (const void *key, const void *enumerant)
{
  uint32_t a = *(const uint32_t *) key, b = ((const LsGlEnumerant *) enumerant)->key;

  return (a > b) - (a < b);
}

/* Names hold for one process. */
static void
forget_enumerants (void)
{
  for (size_t i = 0; i < N_KEYS / WORD_BITS; i++)
    atomic_store_explicit (&told_enumerants[i], 0, memory_order_relaxed);
}

static void
watch_forks (void)
{
  pthread_atfork (NULL, NULL, forget_enumerants);
}

void
ls_gl_name_enumerant (uint32_t space, uint64_t value)
{
  static pthread_once_t watching = PTHREAD_ONCE_INIT;
  uint32_t key = space << LS_GL_VALUE_BITS | (uint32_t) value;
  const LsGlEnumerant *found;

  if (value >> LS_GL_VALUE_BITS != 0 || has_bit (told_enumerants, key))
    return;
  pthread_once (&watching, watch_forks);
  found = bsearch (&key, ls_gl_enumerants, ls_gl_n_enumerants, sizeof *found, compare_key);
  if (found != NULL)
    write_name (ls_gl_enumerant_spaces[space], value, ls_gl_texts + found->name,
                strlen (ls_gl_texts + found->name));
  set_bit (told_enumerants, key);
}

static uint32_t
hash_object (char space, uint32_t object)
{
  return ((uint32_t) space * SPACE_STRIDE + object) % N_OBJECT_BITS;
}

void
ls_gl_name_object (uint32_t type, uint32_t object, const char *text, size_t text_bytes)
{
  for (size_t i = 0; i < sizeof object_types / sizeof *object_types; i++)
    if (type == object_types[i].type || type == object_types[i].older_type)
      {
        set_bit (named_objects, hash_object (object_types[i].space, object));
        write_name (object_types[i].space, object, text, text_bytes);
      }
}

void
ls_gl_forget_objects (char space, const uint32_t *objects, int32_t count)
{
  for (int32_t i = 0; objects != NULL && i < count; i++)
    if (has_bit (named_objects, hash_object (space, objects[i])))
      write_name (space, objects[i], NULL, 0);
}
