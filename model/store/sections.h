/* The directory of a capture as the typed sections of a .lanes file; see docs/file-format.md.
 * A section is a sequence of length-prefixed records, so later versions can append fields. */
#pragma once

#include "model/base/varint.h"
#include "model/store/capture.h"

#define LS_SECTION_TAG_BYTES 4

typedef struct
{
  char tag[LS_SECTION_TAG_BYTES + 1];
  guint (*count_records) (const LsCapture *capture);
  void (*write_record) (const LsCapture *capture, guint index, GByteArray *out);
  /* Marks @record as failed if it is not valid. */
  void (*read_record) (LsCapture *capture, LsReader *record);
} LsSection;

/* In reading order: each refers only to those before it. */
extern const LsSection *const ls_sections[];
extern const guint ls_n_sections;

/* An index into an array of @count elements. */
static inline guint32
ls_read_index (LsReader *record, guint count)
{
  record->failed |= count == 0;
  return (guint32) ls_read_bounded (record, MAX (count, 1) - 1);
}
