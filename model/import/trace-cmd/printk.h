/* trace_printk() stores the address of its format and its arguments in binary; this prints them. */
#pragma once

#include "model/import/trace-cmd/addresses.h"

/* @arguments reads from memory. What cannot be printed is appended as it stands in @format. */
void ls_dat_append_printk (GString *text, const char *format, LsDatCursor *arguments,
                           guint long_size, LsDatAddresses *addresses);
