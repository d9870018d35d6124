#include "model/import/etl/lz77.h"

#include "model/import/etl/event.h"

#define MIN_MATCH_BYTES 3
#define FLAG_BITS 32
/* A length field with all bits set goes on in the next, wider one. */
#define FULL_3_BITS 7
#define FULL_4_BITS 15

/* Two matches share one byte for their 4-bit fields; @spare is its unused half, or -1. */
static guint64
take_length (LsEtlFields *input, guint length, int *spare)
{
  guint64 more;

  if (length < FULL_3_BITS)
    return length;
  more = *spare >= 0 ? (guint) *spare : ls_etl_take (input, 1);
  *spare = *spare >= 0 ? -1 : (int) (more >> 4);
  if ((more & FULL_4_BITS) < FULL_4_BITS)
    return FULL_3_BITS + (more & FULL_4_BITS);
  more = ls_etl_take (input, 1);
  if (more < G_MAXUINT8)
    return FULL_3_BITS + FULL_4_BITS + more;
  more = ls_etl_take (input, 2);
  return more != 0 ? more : ls_etl_take (input, 4);
}

gsize
ls_etl_unpack (const guint8 *input, gsize input_size, guint8 *output, gsize capacity)
{
  LsEtlFields fields = { .next = input, .n_left = input_size };
  guint64 flags = 0;
  guint n_flags = 0;
  gsize size = 0;
  int spare = -1;

  while (size < capacity && fields.n_left > 0)
    if (n_flags == 0)
      {
        flags = ls_etl_take (&fields, 4);
        n_flags = FLAG_BITS;
      }
    else if ((flags >> --n_flags & 1) == 0)
      output[size++] = (guint8) ls_etl_take (&fields, 1);
    else
      {
        guint match = (guint) ls_etl_take (&fields, 2);
        gsize distance = (match >> 3) + 1;
        guint64 length = take_length (&fields, match & FULL_3_BITS, &spare) + MIN_MATCH_BYTES;

        if (fields.is_short || distance > size)
          break;
        /* By bytes, as a match may overlap itself. */
        for (; length > 0 && size < capacity; length--, size++)
          output[size] = output[size - distance];
      }
  return size;
}
