/* The parts that describe a recording, which both versions of the file lay out alike. */
#pragma once

#include "model/import/trace-cmd/container.h"

/* Numbered as version 7 does, and in the order of version 6. */
typedef enum
{
  LS_DAT_PART_HEADERS = 16,
  LS_DAT_PART_FTRACE_FORMATS,
  LS_DAT_PART_EVENT_FORMATS,
  LS_DAT_PART_SYMBOLS,
  LS_DAT_PART_STRINGS,
  LS_DAT_PART_THREAD_NAMES,
} LsDatPart;

void ls_dat_read_part (LsDatContainer *self, LsDatCursor *cursor, LsDatPart part);
/* For the options that say nothing of the file's layout; unknown ones are ignored. The memory of
 * @option is followed by a zero byte. */
void ls_dat_read_option (LsDatContainer *self, guint id, LsDatCursor *option, guint64 offset);
/* @text is a clock's name, or a list with the chosen one in brackets. */
void ls_dat_note_clock (LsDatContainer *self, const char *text);
