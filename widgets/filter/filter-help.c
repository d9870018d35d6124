#include "widgets/filter/filter-help.h"

#include <glib/gi18n.h>

#define COLUMN_GAP_PX 18
#define ROW_GAP_PX 5

static const struct
{
  const char *example;
  const char *meaning;
} lines[] = {
  { "draw", N_ ("Part of a name, in any case") },
  { "\"main loop\"  /^vk.*KHR$/", N_ ("A phrase; a regular expression") },
  { "-idle", N_ ("Everything but this") },
  { "draw (gpu or vk)", N_ ("All terms hold, unless “or” joins them") },
  { "dur>1ms  dur<50us", N_ ("Longer or shorter than this") },
  { "lane:gpu  lane:api", N_ ("A lane’s title or kind") },
  { "thread:main  process:42", N_ ("By name or id") },
  { "module:libc  cat:kernel", N_ ("A module or API; a category") },
  { "arg.stream:7  arg.bytes>99", N_ ("An argument’s value") },
  { "name=Render", N_ ("Exactly this; works for any field") },
};

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
ls_filter_help_new (void)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", COLUMN_GAP_PX, "row-spacing",
                                ROW_GAP_PX, NULL);
  GtkWidget *note =
      new_label (_ ("A sample matches if any function on its stack does."), "dim-label");
  int n_lines = G_N_ELEMENTS (lines);

  for (int i = 0; i < n_lines; i++)
    {
      gtk_grid_attach (grid, new_label (lines[i].example, "monospace"), 0, i, 1, 1);
      gtk_grid_attach (grid, new_label (_ (lines[i].meaning), "body"), 1, i, 1, 1);
    }
  gtk_widget_set_margin_top (note, ROW_GAP_PX);
  gtk_grid_attach (grid, note, 0, n_lines, 2, 1);
  gtk_widget_add_css_class (GTK_WIDGET (grid), "filter-help");
  /* It hangs to the left, since its button is near the window's right edge. */
  return g_object_new (GTK_TYPE_POPOVER, "child", grid, "halign", GTK_ALIGN_END, "has-arrow", FALSE,
                       NULL);
}
