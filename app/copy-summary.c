#include "app/copy-summary.h"

#include <glib/gi18n.h>

#include "app/settings.h"
#include "model/base/text.h"
#include "model/post/post.h"
#include "widgets/job.h"
#include "widgets/share/share-window.h"
#include "widgets/toasts.h"

#define COPIER_KEY "summary-copier"
/* After this long, the user might paste what was there before. */
#define PATIENCE_MS 300
#define NOTICE_SECONDS 3
#define REPORT_SECONDS 10

/* A single capture is side A alone. */
typedef struct
{
  LsPairWish wish;
  guint n_sides;
  char *titles[LS_N_SIDES];
  char *filters[LS_N_SIDES];
  GStrv paths;
  GStrv own_modules;
  LsPostStyle style;
} Order;

/* One for each window. */
typedef struct
{
  LsWindow *window;
  GCancellable *job;
  LsMarkup markup;
  guint timer;
  AdwToast *toast;  /* the latest */
  GtkWidget *front; /* the overlay that it went to, unless that is the window's; weak */
} Copier;

static void
free_order (gpointer data)
{
  Order *self = data;

  for (LsSide side = 0; side < self->n_sides; side++)
    {
      ls_scope_clear (&self->wish.scopes[side]);
      g_free ((char *) self->wish.frame_choices[side]);
      g_free (self->titles[side]);
      g_free (self->filters[side]);
    }
  g_strfreev (self->paths);
  g_strfreev (self->own_modules);
  g_free (self);
}

static void
add_side (Order *self, LsSelection *selection, const char *title)
{
  LsSide side = self->n_sides++;

  self->wish.scopes[side] = ls_selection_dup_scope (selection);
  self->wish.frame_choices[side] = g_strdup (ls_selection_get_frame_choice (selection));
  self->titles[side] = g_strdup (title);
  self->filters[side] = g_strdup (ls_selection_get_filter (selection));
}

static Order *
new_order (LsCapturePage *page, LsMarkup markup)
{
  LsCaptureView *view = ls_capture_page_get_view (page);
  LsCompareView *pair = ls_capture_page_get_compare_view (page);
  LsComparing *comparing = pair ? ls_compare_view_get_comparing (pair) : NULL;
  g_autoptr (GSettings) settings = ls_settings_new ();
  g_autofree char *paths = ls_capture_page_dup_paths (page);
  Order *self = g_new0 (Order, 1);

  self->style = (LsPostStyle){ markup, g_settings_get_boolean (settings, "anonymize") };
  self->paths = g_strsplit (paths, "\n", LS_N_SIDES);
  if (view != NULL)
    {
      LsChoices *choices = ls_pane_deck_get_choices (ls_capture_view_get_deck (view));

      add_side (self, ls_capture_view_get_selection (view), ls_capture_page_get_title (page));
      self->own_modules = g_strdupv (ls_choices_get (choices)->own_modules);
      return self;
    }
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    add_side (self, ls_comparing_get_selection (comparing, side),
              ls_compare_view_get_title (pair, side));
  self->wish.source = ls_comparing_get_source (comparing);
  self->wish.norm = ls_comparing_get_norm (comparing);
  return self;
}

static LsPostSubject
get_subject (const Order *self, LsSide side)
{
  return (LsPostSubject){ &self->wish.scopes[side], self->titles[side], self->paths[side],
                          self->filters[side] };
}

static LsPost *
summarize (const Order *self, GCancellable *cancellable)
{
  LsPostSubject subject = get_subject (self, LS_SIDE_A);
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (subject.scope, self->wish.frame_choices[LS_SIDE_A],
                      (const char *const *) self->own_modules, cancellable);

  return ls_post_new_summary (&subject, inquiry, self->style);
}

static LsPost *
compare (const Order *self, GCancellable *cancellable)
{
  const LsPostSubject subjects[LS_N_SIDES] = { get_subject (self, LS_SIDE_A),
                                               get_subject (self, LS_SIDE_B) };
  g_autoptr (LsPair) pair = ls_pair_new (&self->wish, cancellable);
  g_autoptr (LsDifferences) differences = pair ? ls_differences_new (pair, cancellable) : NULL;
  g_autoptr (LsPairVerdict) verdict =
      differences ? ls_pair_verdict_new (pair, differences, cancellable) : NULL;

  return verdict ? ls_post_new_comparison (subjects, pair, differences, verdict,
                                           LS_POST_DIFFERENCES, self->style)
                 : NULL;
}

static gpointer
write_post (gpointer input, GCancellable *cancellable, GError **error)
{
  const Order *order = input;
  g_autoptr (LsPost) post =
      order->n_sides > 1 ? compare (order, cancellable) : summarize (order, cancellable);

  for (LsSide side = 0; side < order->n_sides; side++)
    if (order->wish.scopes[side].matcher != NULL
        && !ls_matcher_check (order->wish.scopes[side].matcher, error))
      return NULL;
  return g_steal_pointer (&post);
}

static void
forget_toast (Copier *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->toast != NULL)
    g_signal_handlers_disconnect_by_data (self->toast, self);
  g_clear_object (&self->toast);
  g_clear_weak_pointer (&self->front);
}

static void
stop (Copier *self)
{
  ls_job_cancel (&self->job);
  forget_toast (self);
}

/* Closing the toast of a job that is still running cancels it; closing the Share window does not.
 */
static void
on_dismissed (Copier *self)
{
  if (self->front == NULL || gtk_widget_get_mapped (self->front))
    ls_job_cancel (&self->job);
  forget_toast (self);
}

static void
dismiss_toast (Copier *self)
{
  g_autoptr (AdwToast) toast = self->toast ? g_object_ref (self->toast) : NULL;

  forget_toast (self);
  if (toast != NULL)
    ls_toast_withdraw (toast);
}

static void
tell (Copier *self, const char *text, guint timeout_s)
{
  g_autofree char *line = ls_text_dup_line (text, 0);
  g_autofree char *markup = g_markup_escape_text (line, -1);

  dismiss_toast (self);
  self->toast = g_object_new (ADW_TYPE_TOAST, "title", markup, "timeout", timeout_s, "priority",
                              ADW_TOAST_PRIORITY_HIGH, NULL);
  g_signal_connect_swapped (self->toast, "dismissed", G_CALLBACK (on_dismissed), self);
  g_set_weak_pointer (&self->front, ls_share_window_find_toasts (GTK_WINDOW (self->window)));
  if (self->front != NULL)
    ls_toast_show (self->front, g_object_ref (self->toast));
  else
    ls_window_add_toast (self->window, g_object_ref (self->toast));
}

static void
tell_of_wait (gpointer data)
{
  Copier *self = data;

  self->timer = 0;
  tell (self, _ ("Writing the summary…"), 0);
}

static void
put_on_clipboard (gpointer owner, gpointer result, const GError *error)
{
  const char *const notices[LS_N_MARKUPS] = { _ ("Copied the summary as plain text."),
                                              _ ("Copied the summary as Markdown."),
                                              _ ("Copied the summary as BBCode.") };
  Copier *self = owner;
  g_autoptr (LsPost) post = result;
  g_autofree char *notice =
      post ? g_strjoin (" ", notices[self->markup], post->removed, NULL)
           : g_strdup_printf (_ ("Could not copy the summary: %s"), error->message);

  if (post != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->window)), post->text);
  tell (self, notice, post && post->removed == NULL ? NOTICE_SECONDS : REPORT_SECONDS);
}

static Copier *
get_copier (LsWindow *window)
{
  Copier *self = g_object_get_data (G_OBJECT (window), COPIER_KEY);

  if (self != NULL)
    return self;
  self = g_memdup2 (&(Copier){ window }, sizeof *self);
  g_object_set_data_full (G_OBJECT (window), COPIER_KEY, self, g_free);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (stop), self);
  return self;
}

void
ls_copy_summary (LsWindow *window, const char *markup_id)
{
  static const LsJobClass job = { write_post, put_on_clipboard, free_order,
                                  (GDestroyNotify) ls_post_free };
  Copier *self = get_copier (window);
  LsMarkup markup;

  if (!ls_markup_parse (markup_id, &markup))
    return;
  dismiss_toast (self);
  self->markup = markup;
  self->timer = g_timeout_add_once (PATIENCE_MS, tell_of_wait, self);
  ls_job_start (&self->job, &job, self, new_order (ls_window_get_page (window), markup));
}
