#include "app/cli/post-options.h"

#include <glib/gi18n.h>

#include "model/base/messages.h"

static gboolean wants_bbcode;
static gboolean wants_anonymity;
static gboolean refuses_anonymity;

const GOptionEntry ls_post_entries[] = {
  { "bbcode", 0, 0, G_OPTION_ARG_NONE, &wants_bbcode, N_ ("Print BBCode") },
  { "anonymize", 0, 0, G_OPTION_ARG_NONE, &wants_anonymity,
    N_ ("Remove users, hosts, home folders and environment values; the default but for JSON and "
        "CSV") },
  { "no-anonymize", 0, 0, G_OPTION_ARG_NONE, &refuses_anonymity, N_ ("Keep them") },
  { 0 },
};

gboolean
ls_request_wants_post (const LsRequest *self)
{
  return self->format == LS_OUTPUT_TEXT || self->format == LS_OUTPUT_MARKDOWN;
}

gboolean
ls_request_check_post (const LsRequest *self, GError **error)
{
  if (wants_bbcode && self->format != LS_OUTPUT_TEXT)
    return ls_fail_usage (error, _ ("Choose one of --json, --csv, --markdown and --bbcode."));
  if (wants_anonymity && refuses_anonymity)
    return ls_fail_usage (error, _ ("Give either --anonymize or --no-anonymize."));
  /* To ignore it would pass private names off as removed. */
  if (wants_anonymity && !ls_request_wants_post (self))
    return ls_fail_usage (error,
                          _ ("JSON and CSV are not anonymized. Use “convert --anonymize” first."));
  return TRUE;
}

LsPostStyle
ls_request_get_post_style (const LsRequest *self)
{
  LsMarkup markup = self->format == LS_OUTPUT_MARKDOWN ? LS_MARKUP_MARKDOWN : LS_MARKUP_TEXT;

  return (LsPostStyle){ wants_bbcode ? LS_MARKUP_BBCODE : markup, !refuses_anonymity };
}

LsPostSubject
ls_request_get_post_subject (const LsRequest *self, guint index, const LsScope *scope)
{
  const char *path = self->input_paths[index];

  return (LsPostSubject){ scope, g_str_equal (path, "-") ? _ ("Standard Input") : path, path,
                          self->filter_text };
}

gboolean
ls_request_print_post (const LsRequest *self, const LsPost *post, GError **error)
{
  if (!ls_request_check_filter (self, error))
    return FALSE;
  fputs (post->text, stdout);
  if (post->removed != NULL)
    {
      /* Translators: %s says what was removed. */
      g_autofree char *notice =
          g_strdup_printf (_ ("%s. --no-anonymize keeps them."), post->removed);

      ls_print_message (NULL, notice);
    }
  return TRUE;
}
