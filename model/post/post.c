#include "model/post/post.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "model/import/importer.h"
#include "model/post/sections.h"

char *
ls_post_subject_dup_capture (const LsPostSubject *self)
{
  const LsCapture *capture = self->scope->capture;
  g_autofree char *name = g_path_get_basename (self->title);
  g_autofree char *duration =
      ls_capture_has_time_axis (capture) ? ls_format_duration (capture->duration_ns) : NULL;
  g_autofree char *facts =
      g_strjoin (", ", ls_importer_get_title (capture->format), duration, NULL);

  /* Translators: the name of a file, and its format and length. */
  return g_strdup_printf (_ ("“%s” (%s)"), name, facts);
}

static char *
dup_lanes (const LsScope *scope)
{
  guint n_lanes = scope->capture->lanes->len;
  guint n_chosen = 0;

  for (guint i = 0; i < n_lanes; i++)
    n_chosen += ls_scope_has_lane (scope, ls_capture_get_lane (scope->capture, i));
  return n_chosen == n_lanes
             ? NULL
             : g_strdup_printf (ngettext ("%u of %u lane", "%u of %u lanes", n_lanes), n_chosen,
                                n_lanes);
}

char *
ls_post_subject_dup_range (const LsPostSubject *self)
{
  gint64 duration_ns = self->scope->capture->duration_ns;
  gint64 start_ns = CLAMP (self->scope->range.start_ns, 0, duration_ns);
  gint64 end_ns = CLAMP (self->scope->range.end_ns, start_ns, duration_ns);
  g_autofree char *start = ls_format_time (start_ns, end_ns);
  g_autofree char *end = ls_format_time (end_ns, end_ns);
  g_autofree char *length = ls_format_duration (end_ns - start_ns);
  g_autofree char *lanes = dup_lanes (self->scope);
  /* Translators: the start, the end and the length of a range. */
  g_autofree char *range = g_strdup_printf (_ ("%s to %s (%s)"), start, end, length);

  return end_ns - start_ns < duration_ns ? g_strjoin (", ", range, lanes, NULL)
                                         : g_steal_pointer (&lanes);
}

char *
ls_post_subject_dup_filter (const LsPostSubject *self)
{
  g_autofree char *text = g_strstrip (g_strdup (self->filter ? self->filter : ""));

  return *text != '\0' ? g_strdup_printf (_ ("“%s”"), text) : NULL;
}

const char *
ls_post_explain_none (const LsScope *scope)
{
  if (scope->matcher != NULL)
    return _ ("None match the filter.");
  return scope->lanes ? _ ("None on these lanes.") : _ ("None in this range.");
}

void
ls_post_add_version (LsDocument *document)
{
  ls_document_add_own_fact (document, _ ("Lanescope"), PACKAGE_VERSION);
}

static LsAnonymizer *
new_anonymizer (LsPostStyle style, const LsPostSubject *subjects, guint n_subjects,
                GCancellable *cancellable)
{
  LsAnonymizer *anonymizer = style.anonymizes ? ls_anonymizer_new () : NULL;

  for (guint i = 0; anonymizer != NULL && i < n_subjects; i++)
    ls_anonymizer_learn (anonymizer, subjects[i].scope->capture, cancellable);
  /* A file is often named after whoever keeps it in their home. */
  for (guint i = 0; anonymizer != NULL && i < n_subjects; i++)
    {
      g_autofree char *path = g_canonicalize_filename (subjects[i].path, NULL);

      ls_anonymizer_learn_text (anonymizer, NULL, path);
    }
  return anonymizer;
}

static LsPost *
new_post (const LsDocument *document, LsMarkup markup, GCancellable *cancellable)
{
  LsPost *self;

  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  self = g_new (LsPost, 1);
  *self = (LsPost){ ls_document_write (document, markup),
                    document->anonymizer ? ls_anonymizer_dup_report (document->anonymizer) : NULL };
  return self;
}

LsPost *
ls_post_new_summary (const LsPostSubject *subject, LsInquiry *inquiry, LsPostStyle style)
{
  g_autoptr (LsAnonymizer) anonymizer = new_anonymizer (style, subject, 1, inquiry->cancellable);
  g_autoptr (LsDocument) document = ls_document_new (anonymizer);

  ls_post_add_summary (document, subject, inquiry);
  return new_post (document, style.markup, inquiry->cancellable);
}

LsPost *
ls_post_new_comparison (const LsPostSubject *subjects, const LsPair *pair,
                        LsDifferences *differences, const LsPairVerdict *verdict, guint64 limit,
                        LsPostStyle style)
{
  GCancellable *cancellable = pair->sides[LS_SIDE_A].inquiry->cancellable;
  g_autoptr (LsAnonymizer) anonymizer = new_anonymizer (style, subjects, LS_N_SIDES, cancellable);
  g_autoptr (LsDocument) document = ls_document_new (anonymizer);

  ls_post_add_comparison (document, subjects, pair, differences, verdict, limit);
  return new_post (document, style.markup, cancellable);
}

void
ls_post_free (LsPost *self)
{
  g_free (self->text);
  g_free (self->removed);
  g_free (self);
}
