#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/privacy/anonymizer.h"

#define MAX_VALUES_IN_LINE 3
#define MAX_VALUES_IN_DETAILS 20
#define MAX_CHARACTERS_IN_LINE 32
#define MAX_CHARACTERS_IN_DETAILS 80

static char *
dup_amount (LsPrivateKind kind, guint count)
{
  switch (kind)
    {
    case LS_PRIVATE_USER:
      return g_strdup_printf (ngettext ("%u user name", "%u user names", count), count);
    case LS_PRIVATE_HOME:
      return g_strdup_printf (ngettext ("%u home folder", "%u home folders", count), count);
    case LS_PRIVATE_HOST:
      return g_strdup_printf (ngettext ("%u host name", "%u host names", count), count);
    default:
      return g_strdup_printf (ngettext ("%u environment value", "%u environment values", count),
                              count);
    }
}

char *
ls_anonymizer_dup_report (const LsAnonymizer *self)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (LsPrivateKind kind = 0; self != NULL && kind < LS_N_PRIVATE_KINDS; kind++)
    {
      const GPtrArray *removals = ls_anonymizer_get_removals (self, kind);
      g_autofree char *amount = dup_amount (kind, removals->len);

      if (removals->len == 0)
        continue;
      g_string_append_printf (list, "%s%s (", list->len > 0 ? ", " : "", amount);
      for (guint i = 0; i < MIN (removals->len, MAX_VALUES_IN_LINE); i++)
        {
          g_autofree char *text = ls_text_dup_line (
              ((LsRemoval *) g_ptr_array_index (removals, i))->text, MAX_CHARACTERS_IN_LINE);

          g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", text);
        }
      g_string_append (list, removals->len > MAX_VALUES_IN_LINE ? ", …)" : ")");
    }
  /* Translators: %s is a list, such as "1 user name (ada), 1 host name (devbox)". */
  return list->len > 0 ? g_strdup_printf (_ ("Removed %s"), list->str) : NULL;
}

static void
append_removal (GString *out, const LsRemoval *removal)
{
  g_autofree char *text = ls_text_dup_line (removal->text, MAX_CHARACTERS_IN_DETAILS);
  guint count = (guint) MIN (removal->count, G_MAXUINT);

  g_string_append (out, "\n  ");
  /* Translators: what was removed, what stands for it now, and how often. */
  g_string_append_printf (out, ngettext ("%s → %s, in %u place", "%s → %s, in %u places", count),
                          text, removal->placeholder, count);
}

char *
ls_anonymizer_dup_details (const LsAnonymizer *self)
{
  GString *out = g_string_new (NULL);

  for (LsPrivateKind kind = 0; self != NULL && kind < LS_N_PRIVATE_KINDS; kind++)
    {
      const GPtrArray *removals = ls_anonymizer_get_removals (self, kind);
      g_autofree char *amount = dup_amount (kind, removals->len);
      guint n_shown = MIN (removals->len, MAX_VALUES_IN_DETAILS);

      if (removals->len == 0)
        continue;
      g_string_append (out, out->len > 0 ? "\n" : "");
      g_string_append_printf (out, _ ("Removed %s"), amount);
      for (guint i = 0; i < n_shown; i++)
        append_removal (out, g_ptr_array_index (removals, i));
      if (n_shown < removals->len)
        g_string_append_printf (g_string_append (out, "\n  "),
                                ngettext ("and %u more", "and %u more", removals->len - n_shown),
                                removals->len - n_shown);
    }
  return g_string_free (out, out->len == 0);
}
