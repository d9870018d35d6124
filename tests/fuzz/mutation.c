#include "tests/fuzz/mutation.h"

#include <string.h>

#include "model/base/varint.h"
#include "model/store/block.h"
#include "model/store/columns.h"
#include "tests/fuzz/loose-native.h"
#include "tests/fuzz/targets.h"

#define N_SMALL_NUMBERS 64
#define MAX_RUN_BYTES 64
#define WIRE_TYPE_BITS 3

enum
{
  WIRE_NUMBER = 0,
  WIRE_64 = 1,
  WIRE_BYTES = 2,
  WIRE_32 = 5,
};

typedef struct
{
  gsize start;
  gsize content; /* after its tag and its length */
  gsize end;
  guint64 tag;
} Field;

static gsize
pick (GRand *random, gsize count)
{
  return (gsize) g_rand_int_range (random, 0, (gint32) MAX (count, 1));
}

/* Small, or next to a power of two, or to the negative of one. */
static guint64
pick_number (GRand *random)
{
  static const guint8 edges[] = { 0, 15, 16, 31, 32, 53, 61, 62, 63, 63 };
  guint bits =
      pick (random, 3) > 0 ? edges[pick (random, sizeof edges)] : (guint) pick (random, 64);
  guint64 number = ((guint64) 1 << bits) + pick (random, 3) - 1;

  if (pick (random, 4) == 0)
    return pick (random, N_SMALL_NUMBERS);
  return pick (random, 4) == 0 ? -number : number;
}

static void
replace (GString *input, gsize start, gsize end, gconstpointer bytes, gsize size)
{
  g_string_erase (input, (gssize) start, (gssize) (end - start));
  g_string_insert_len (input, (gssize) start, bytes, (gssize) size);
}

static void
replace_with_varint (GString *input, gsize start, gsize end, guint64 number)
{
  guint8 bytes[LS_VARINT_MAX_BYTES];

  replace (input, start, end, bytes, (gsize) (ls_encode_varint (bytes, number) - bytes));
}

static void
copy_to (GString *input, gsize start, gsize end, gsize to)
{
  g_string_insert_len (input, (gssize) to, input->str + start, (gssize) (end - start));
}

static void
change_bytes (GString *input, GRand *random)
{
  gsize at = pick (random, input->len);
  gsize width = (gsize) 1 << pick (random, 4);
  gsize length = 1 + pick (random, MIN (MAX_RUN_BYTES, input->len - at));
  guint64 number = pick_number (random);
  gsize way = pick (random, 8);

  number = way == 1 ? GUINT64_TO_BE (number) : GUINT64_TO_LE (number);
  if (way == 0)
    copy_to (input, at, MIN (at + length, input->len), pick (random, input->len));
  else
    g_string_overwrite_len (input, way % 2 == 0 ? at - at % width : at, (const char *) &number,
                            (gssize) width);
}

static gsize
pick_line_start (const GString *input, GRand *random)
{
  gsize at = pick (random, input->len);

  while (at > 0 && input->str[at - 1] != '\n')
    at--;
  return at;
}

static void
change_text (GString *input, GRand *random)
{
  static const char *const decimals[] = { "1e308",     "-1e308", "1e-320", "nan",  "inf",
                                          "0.0000001", "4e15",   "9e9",    "9e12", "1e19" };
  gint64 number = (gint64) pick_number (random);
  g_autofree char *text = NULL;
  gsize start = pick (random, input->len);
  gsize way = pick (random, 8);

  if (way < 2)
    {
      start = pick_line_start (input, random);
      copy_to (input, start, MIN (start + strcspn (input->str + start, "\n") + 1, input->len),
               pick_line_start (input, random));
      return;
    }
  start += strcspn (input->str + start, "0123456789");
  /* The same time in nanoseconds may be written in seconds, milliseconds or microseconds. */
  for (gsize n_units = way == 2 ? 1 + pick (random, 3) : 0; n_units > 0; n_units--)
    number /= 1000;
  text = way == 3 ? g_strdup (decimals[pick (random, G_N_ELEMENTS (decimals))])
                  : g_strdup_printf ("%" G_GINT64_FORMAT, number);
  replace (input, start, start + strspn (input->str + start, "0123456789"), text, strlen (text));
}

/* The records of a section are fields without tags. Empty unless all of @input is fields. */
static GArray *
list_fields (const GString *input, gboolean has_tags)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (Field));
  LsReader reader = ls_reader_over (input->str, input->len);
  const guint8 *base = reader.at;

  while (ls_reader_has_more (&reader))
    {
      Field field = { .start = (gsize) (reader.at - base) };
      guint64 size;
      guint type;

      field.tag = has_tags ? ls_read_varint (&reader) : WIRE_BYTES;
      type = field.tag % (1 << WIRE_TYPE_BITS);
      size = type == WIRE_BYTES ? ls_read_varint (&reader)
             : type == WIRE_64  ? 8
             : type == WIRE_32  ? 4
                                : 0;
      field.content = (gsize) (reader.at - base);
      if (type == WIRE_NUMBER)
        ls_read_varint (&reader);
      reader.failed |= size > (gsize) (reader.end - reader.at);
      reader.at += reader.failed ? 0 : size;
      field.end = (gsize) (reader.at - base);
      g_array_append_val (fields, field);
    }
  return g_array_set_size (fields, reader.failed ? 0 : fields->len);
}

static void
change_varint (GString *input, GRand *random)
{
  gsize start = pick (random, input->len);
  LsReader reader = ls_reader_over (input->str + start, input->len - start);

  ls_read_varint (&reader);
  replace_with_varint (input, start, (gsize) ((const char *) reader.at - input->str),
                       pick_number (random));
}

static void
change_fields (GString *input, gboolean has_tags, GRand *random)
{
  g_autoptr (GArray) fields = list_fields (input, has_tags);
  const Field *field =
      fields->len > 0 ? &g_array_index (fields, Field, pick (random, fields->len)) : NULL;
  g_autoptr (GString) content = NULL;
  gsize way = pick (random, 16);

  if (field == NULL)
    change_varint (input, random);
  else if (way == 0)
    replace (input, field->start, field->end, "", 0);
  else if (way < 3)
    copy_to (input, field->start, field->end,
             g_array_index (fields, Field, pick (random, fields->len)).start);
  else if (way == 3 && has_tags)
    {
      replace_with_varint (input, field->start, field->start, pick_number (random));
      replace_with_varint (input, field->start, field->start,
                           pick (random, N_SMALL_NUMBERS) << WIRE_TYPE_BITS);
    }
  else if (field->tag % (1 << WIRE_TYPE_BITS) == WIRE_NUMBER)
    replace_with_varint (input, field->content, field->end, pick_number (random));
  else if (field->tag % (1 << WIRE_TYPE_BITS) == WIRE_BYTES)
    {
      content =
          g_string_new_len (input->str + field->content, (gssize) (field->end - field->content));
      if (has_tags)
        change_fields (content, TRUE, random);
      else
        change_varint (content, random);
      replace (input, field->start, field->end, content->str, content->len);
      replace_with_varint (input, field->start, field->start, content->len);
      if (has_tags)
        replace_with_varint (input, field->start, field->start, field->tag);
    }
  else
    change_bytes (input, random);
}

/* Gives one or all entries of a column a number, however wide the column was. */
static void
change_table (GString *input, GRand *random)
{
  LsReader reader = ls_reader_over (input->str, input->len);
  gsize count = ls_read_bounded (&reader, LS_BLOCK_EVENTS);
  gsize n_columns = ls_read_bounded (&reader, LS_COLUMNS_MAX);
  gsize widths = (gsize) ((const char *) reader.at - input->str);
  gsize column = pick (random, n_columns);
  gsize entry = pick (random, 2 * count);
  gsize start = widths + n_columns;
  guint64 number = pick_number (random);

  if (reader.failed || n_columns == 0 || start > input->len)
    return;
  for (gsize i = 0; i < column; i++)
    start += count * (guint8) input->str[widths + i];
  for (guint plane = 0; plane < sizeof number && start <= input->len;
       plane++, start += count, number >>= CHAR_BIT)
    {
      gboolean is_new = plane >= (guint8) input->str[widths + column];

      if (is_new && number == 0)
        return;
      if (is_new)
        input->str[widths + column]++;
      for (gsize i = 0; is_new && i < count; i++)
        g_string_insert_c (input, (gssize) start, 0);
      for (gsize i = 0; i < count && start + i < input->len; i++)
        if (i == entry || entry >= count)
          input->str[start + i] = (char) number;
    }
}

static void
change_piece (GString *input, GRand *random)
{
  const guint8 *base = (const guint8 *) input->str;
  LsLoosePiece chosen = { 0 };
  g_autoptr (GString) content = NULL;
  gsize n_pieces = 0;

  for (LsLoosePiece piece = { .content = base };
       ls_loose_piece_find_next (&piece, base + input->len);)
    if (piece.size > 0 && pick (random, ++n_pieces) == 0)
      chosen = piece;
  if (chosen.tag == NULL)
    return;
  content = g_string_new_len ((const char *) chosen.content, (gssize) chosen.size);
  if (ls_loose_piece_is_chunk (&chosen))
    change_table (content, random);
  else
    change_fields (content, FALSE, random);
  replace (input, (gsize) (chosen.content - base), (gsize) (chosen.content - base) + chosen.size,
           content->str, content->len);
}

void
ls_fuzz_mutate (const char *target, GString *input, GRand *random)
{
  if (g_str_equal (target, LS_FUZZ_NATIVE))
    change_piece (input, random);
  else if (g_str_equal (target, "perfetto"))
    change_fields (input, TRUE, random);
  else if (strlen (input->str) == input->len)
    change_text (input, random);
  else
    change_bytes (input, random);
}
