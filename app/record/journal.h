/* Where records go while a program runs: compressed, four times a second, to the end of a file. So
 * whatever stops the recorder, the file opens. Nothing is worked out until afterwards, which leaves
 * the cores to the program. Its latest part can be kept in memory too, or instead. */
#pragma once

#include <glib.h>

#include "model/import/recording/records.h"

typedef struct _LsJournal LsJournal;
typedef void (*LsEntryFunc) (const LsEntry *entry, gpointer data);

/* Borrows @fd, which is -1 for no file. The latest @span_ns are kept in memory, unless that is 0.
 */
LsJournal *ls_journal_new (int fd, gint64 span_ns);
void ls_journal_free (LsJournal *self);

/* @tap, which may be NULL, sees each record as it is added, and must add none itself. */
void ls_journal_set_tap (LsJournal *self, LsEntryFunc tap, gpointer data);

/* Until then, only what describes later events is kept. */
void ls_journal_start (LsJournal *self, gint64 start_ns);

/* @entry is followed by its numbers and bytes. */
void ls_journal_add (LsJournal *self, const LsEntry *entry);
/* The same from parts, as many as @header says. */
void ls_journal_write (LsJournal *self, LsEntry header, const guint64 *numbers,
                       gconstpointer bytes);

/* Stores what waits, if it has for long enough or @is_forced. FALSE once writing has failed. */
gboolean ls_journal_flush (LsJournal *self, gint64 now_ns, gboolean is_forced, GError **error);

/* A capture may begin wherever this grows, so a record may rely on those since then alone. */
guint64 ls_journal_count_cuts (const LsJournal *self);

/* Forgets what it has in memory, and keeps all from @now_ns on, room allowing, until it is let go.
 */
void ls_journal_hold (LsJournal *self, gint64 now_ns);
void ls_journal_let_go (LsJournal *self);

/* What it has in memory, as the content of a journal. */
GBytes *ls_journal_dup_flight (LsJournal *self, gint64 now_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsJournal, ls_journal_free)
