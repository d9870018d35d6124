#include "tests/dat-writer.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum
{
  OPTION_DONE = 0,
  OPTION_BUFFER = 3,
  FIRST_PART = 16,
  N_PARTS = 6
};

typedef struct
{
  const LsDatDialect *dialect;
  const LsDatRecording *recording;
  GByteArray *file;
  gboolean compresses;
} Writer;

void
ls_dat_put_number (const LsDatDialect *dialect, GByteArray *out, guint64 number, guint size)
{
  for (guint i = 0; i < size; i++)
    {
      guint8 byte = number >> 8 * (dialect->is_big_endian ? size - 1 - i : i);

      g_byte_array_append (out, &byte, 1);
    }
}

void
ls_dat_put_name (GByteArray *out, const char *name)
{
  g_byte_array_append (out, (const guint8 *) name, strlen (name) + 1);
}

void
ls_dat_pad (GByteArray *out, guint alignment)
{
  while (out->len % alignment != 0)
    ls_dat_put_name (out, "");
}

static void
put (const Writer *self, GByteArray *out, guint64 number, guint size)
{
  ls_dat_put_number (self->dialect, out, number, size);
}

static void
patch (const Writer *self, guint offset, guint64 number)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  put (self, bytes, number, 8);
  memcpy (self->file->data + offset, bytes->data, bytes->len);
}

static void
put_text (const Writer *self, GByteArray *out, const char *text, guint size_bytes)
{
  put (self, out, strlen (text), size_bytes);
  g_byte_array_append (out, (const guint8 *) text, strlen (text));
}

static void
put_part (const Writer *self, GByteArray *out, guint part)
{
  const LsDatRecording *recording = self->recording;
  const char *texts[] = { recording->symbols, recording->strings, recording->thread_names };
  g_autofree char *page = g_strdup_printf (
      "\tfield: local_t commit;\toffset:8;\tsize:%u;\tsigned:1;\n", self->dialect->long_size);

  if (part == 0)
    {
      ls_dat_put_name (out, "header_page");
      put_text (self, out, page, 8);
      ls_dat_put_name (out, "header_event");
      put_text (self, out, "", 8);
    }
  else if (part == 1)
    {
      put (self, out, 1, 4);
      put_text (self, out, recording->formats[0], 8);
    }
  else if (part == 2)
    {
      put (self, out, 1, 4);
      ls_dat_put_name (out, "system");
      put (self, out, g_strv_length ((char **) recording->formats + 1), 4);
      for (guint i = 1; recording->formats[i] != NULL; i++)
        put_text (self, out, recording->formats[i], 8);
    }
  else
    put_text (self, out, texts[part - 3], part == N_PARTS - 1 ? 8 : 4);
}

static void
put_block (const Writer *self, const guint8 *bytes, guint size)
{
  uLongf packed_size = ZSTD_compressBound (size) + compressBound (size);
  g_autofree guint8 *packed = g_malloc (packed_size);

  if (g_str_equal (self->dialect->compression, "zstd"))
    packed_size = ZSTD_compress (packed, packed_size, bytes, size, 1);
  else
    g_assert_cmpint (compress (packed, &packed_size, bytes, size), ==, Z_OK);
  put (self, self->file, packed_size, 4);
  put (self, self->file, size, 4);
  g_byte_array_append (self->file, packed, packed_size);
}

static void
put_option (const Writer *self, guint id, const GByteArray *content)
{
  if (content == NULL)
    return;
  put (self, self->file, id, 2);
  put (self, self->file, content->len, 4);
  g_byte_array_append (self->file, content->data, content->len);
}

/* Returns where the offset is, to be patched. */
static guint
put_offset_option (const Writer *self, guint id, guint64 offset)
{
  put (self, self->file, id, 2);
  put (self, self->file, 8, 4);
  put (self, self->file, offset, 8);
  return self->file->len - 8;
}

static void
put_version_6_instance (const Writer *self, GByteArray *const *cpus)
{
  guint table;

  ls_dat_put_name (self->file, "flyrecord");
  table = self->file->len;
  /* An offset and a size for each processor, and an empty list of clocks. */
  for (guint i = 0; i < 5; i++)
    put (self, self->file, 0, 8);
  ls_dat_pad (self->file, LS_DAT_TEST_PAGE_BYTES);
  for (guint cpu = 0; cpu < 2 && cpus[cpu] != NULL; cpu++)
    {
      patch (self, table + cpu * 16, self->file->len);
      patch (self, table + cpu * 16 + 8, cpus[cpu]->len);
      g_byte_array_append (self->file, cpus[cpu]->data, cpus[cpu]->len);
    }
}

static void
put_version_6 (const Writer *self)
{
  g_autoptr (GByteArray) instance = g_byte_array_new ();
  guint instance_offset;

  for (guint part = 0; part < N_PARTS; part++)
    put_part (self, self->file, part);
  put (self, self->file, 2, 4);
  ls_dat_put_name (self->file, "options  ");
  put_option (self, self->recording->option.id, self->recording->option.content);
  put (self, instance, 0, 8);
  ls_dat_put_name (instance, "second");
  put_option (self, OPTION_BUFFER, instance);
  instance_offset = self->file->len - instance->len;
  put (self, self->file, OPTION_DONE, 2);
  put_version_6_instance (self, self->recording->cpus);
  patch (self, instance_offset, self->file->len);
  put_version_6_instance (self, (GByteArray *[]){ self->recording->instance, NULL });
}

static guint
begin_section (const Writer *self, guint id)
{
  put (self, self->file, id, 2);
  put (self, self->file, self->compresses && id != OPTION_DONE, 2);
  put (self, self->file, 0, 4);
  put (self, self->file, 0, 8);
  return self->file->len - 16;
}

static void
end_section (const Writer *self, guint start)
{
  patch (self, start + 8, self->file->len - start - 16);
}

/* Returns the option that describes it. */
static GByteArray *
put_version_7_instance (const Writer *self, const char *name, GByteArray *const *cpus, guint n_cpus)
{
  GByteArray *option = g_byte_array_new ();
  guint section = begin_section (self, OPTION_BUFFER);

  put (self, option, section, 8);
  ls_dat_put_name (option, name);
  ls_dat_put_name (option, "local");
  put (self, option, LS_DAT_TEST_PAGE_BYTES, 4);
  put (self, option, n_cpus, 4);
  for (guint cpu = 0, start; cpu < n_cpus; cpu++)
    {
      ls_dat_pad (self->file, LS_DAT_TEST_PAGE_BYTES);
      start = self->file->len;
      if (self->compresses)
        put (self, self->file, cpus[cpu]->len / LS_DAT_TEST_PAGE_BYTES, 4);
      else
        g_byte_array_append (self->file, cpus[cpu]->data, cpus[cpu]->len);
      for (guint at = 0; self->compresses && at < cpus[cpu]->len; at += LS_DAT_TEST_PAGE_BYTES)
        put_block (self, cpus[cpu]->data + at, LS_DAT_TEST_PAGE_BYTES);
      put (self, option, cpu, 4);
      put (self, option, start, 8);
      put (self, option, self->file->len - start, 8);
    }
  end_section (self, section);
  return option;
}

static void
put_version_7 (const Writer *self)
{
  g_autoptr (GByteArray) top = NULL, second = NULL;
  guint parts[N_PARTS], link, section;

  ls_dat_put_name (self->file, self->dialect->compression);
  ls_dat_put_name (self->file, "1");
  link = self->file->len;
  put (self, self->file, 0, 8);
  for (guint part = 0; part < N_PARTS; part++)
    {
      g_autoptr (GByteArray) content = g_byte_array_new ();

      parts[part] = begin_section (self, FIRST_PART + part);
      put_part (self, self->compresses ? content : self->file, part);
      if (self->compresses)
        put_block (self, content->data, content->len);
      end_section (self, parts[part]);
    }
  section = begin_section (self, OPTION_DONE);
  patch (self, link, section);
  for (guint part = 0; part < N_PARTS; part++)
    put_offset_option (self, FIRST_PART + part, parts[part]);
  put_option (self, self->recording->option.id, self->recording->option.content);
  link = put_offset_option (self, OPTION_DONE, 0);
  end_section (self, section);

  top = put_version_7_instance (self, "", self->recording->cpus, 2);
  second = put_version_7_instance (self, "second", &self->recording->instance, 1);
  section = begin_section (self, OPTION_DONE);
  patch (self, link, section);
  put_option (self, OPTION_BUFFER, top);
  put_option (self, OPTION_BUFFER, second);
  put_offset_option (self, OPTION_DONE, 0);
  end_section (self, section);
}

GBytes *
ls_dat_write (const LsDatDialect *dialect, const LsDatRecording *recording)
{
  Writer self = { dialect, recording, g_byte_array_new (),
                  !g_str_equal (dialect->compression, "none") };

  ls_dat_put_name (self.file,
                   dialect->version == 6 ? "\x17\x08\x44tracing6" : "\x17\x08\x44tracing7");
  put (&self, self.file, dialect->is_big_endian, 1);
  /* The recorder's word size, which need not be the kernel's. */
  put (&self, self.file, 4, 1);
  put (&self, self.file, LS_DAT_TEST_PAGE_BYTES, 4);
  if (dialect->version == 6)
    put_version_6 (&self);
  else
    put_version_7 (&self);
  return g_byte_array_free_to_bytes (self.file);
}
