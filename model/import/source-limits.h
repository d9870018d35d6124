/* Stops a file that unpacks to far more than a capture would. All sources that come from one file
 * share one account, and end together once it is overdrawn. Any thread. */
#pragma once

#include "model/base/limits.h"
#include "model/import/source.h"

/* Counts @size bytes that were unpacked from @self without becoming a source of their own, such as
 * a format's compressed blocks. */
void ls_source_count_unpacked (LsSource *self, guint64 size);

/* Makes a new source, whose bytes came out of @parent, draw on the same account. */
void ls_source_share_limits (LsSource *self, const LsSource *parent);

void ls_source_refuse (LsSource *self, LsLimit limit);

/* FALSE once the file is refused. */
gboolean ls_source_check_limits (const LsSource *self, GError **error);
