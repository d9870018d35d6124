/* What a kernel's addresses stand for: its functions, and the constant strings that events point
 * to. */
#pragma once

#include "model/import/trace-cmd/cursor.h"

typedef struct _LsDatAddresses LsDatAddresses;

/* The texts are those of /proc/kallsyms and printk_formats, or NULL. They are cut up in place and
 * must outlive the result. */
LsDatAddresses *ls_dat_addresses_new (char *symbols, char *strings);
void ls_dat_addresses_free (LsDatAddresses *self);

/* The string that starts at @address, or NULL. */
const char *ls_dat_addresses_find_string (const LsDatAddresses *self, guint64 address);
/* Appends the name of the function around @address, or else the address. */
void ls_dat_addresses_append_function (LsDatAddresses *self, guint64 address, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDatAddresses, ls_dat_addresses_free)
