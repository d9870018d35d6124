#include "app/record/session.h"

#include "folders-config.h"
#include "model/base/own-files.h"

#define MAX_NOTICES 32

void
ls_session_add_property (LsSession *self, const char *key, const char *value)
{
  g_autoptr (GString) both = g_string_new (key);

  g_string_append (g_string_append_c (both, '\0'), value);
  ls_journal_write (self->journal,
                    (LsEntry){ (guint32) both->len, LS_ENTRY_PROPERTY, .time_ns = ls_now () }, NULL,
                    both->str);
}

void
ls_session_take_notice (LsSession *self, char *wordings)
{
  g_autofree char *text = wordings;
  const char *plain = ls_wordings_get_plain (text);

  if (g_hash_table_size (self->notices) >= MAX_NOTICES
      || !g_hash_table_add (self->notices, g_strdup (plain)))
    return;
  ls_journal_write (self->journal,
                    (LsEntry){ (guint32) strlen (plain), LS_ENTRY_NOTICE, .time_ns = ls_now () },
                    NULL, plain);
  self->tell (LS_NEWS_NOTICE, text);
}

char *
ls_dup_injection_folder (void)
{
  return ls_dup_own_folder ("app/record", INJECTION_FOLDER);
}
