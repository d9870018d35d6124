#include "app/record-window/process-chooser.h"

#include <sys/stat.h>
#include <unistd.h>

#include "config.h"
#include "model/base/text.h"
#include "widgets/job.h"

#define MAX_COMMAND_CHARACTERS 300
/* The search reaches the rest. */
#define MAX_ROWS 50
/* In /proc/PID/stat, counted from the field after the name. */
#define START_TIME_FIELD 19
#define PROCESS_KEY "process"

typedef struct
{
  int pid;
  guint64 start_ticks;
  char *name;
  char *line; /* its pid and command */
} Process;

struct _LsProcessChooser
{
  GtkBox parent_instance;
  GArray *processes; /* Process, the newest first; NULL until they are read */
  GCancellable *reading;
  GtkEditable *search; /* template children */
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (LsProcessChooser, ls_process_chooser, GTK_TYPE_BOX)

static guint changed_signal;

static void
clear_process (gpointer data)
{
  g_free (((Process *) data)->name);
  g_free (((Process *) data)->line);
}

/* With spaces for its zeros; NULL if it is empty or cannot be read. */
static char *
read_text (int pid, const char *name)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/%s", pid, name);
  g_autofree char *text = NULL;
  gsize size;

  if (!g_file_get_contents (path, &text, &size, NULL) || size == 0)
    return NULL;
  for (gsize i = 0; i < size; i++)
    if (text[i] == '\0')
      text[i] = ' ';
  return g_strchomp (g_steal_pointer (&text));
}

static guint64
read_start_ticks (int pid)
{
  g_autofree char *stat = read_text (pid, "stat");
  const char *at = stat ? strrchr (stat, ')') : NULL;

  for (int field = 0; at != NULL && field <= START_TIME_FIELD; field++)
    at = strchr (at + 1, ' ');
  return at ? g_ascii_strtoull (at, NULL, 10) : 0;
}

/* The kernel's threads and processes that have ended have no command. */
static void
add_process (GArray *processes, int pid)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%d", pid);
  struct stat status;
  gboolean is_ours =
      stat (folder, &status) == 0 && (status.st_uid == geteuid () || geteuid () == 0);
  g_autofree char *command = is_ours ? read_text (pid, "cmdline") : NULL;
  g_autofree char *name = command ? read_text (pid, "comm") : NULL;
  g_autofree char *line = name ? g_strdup_printf ("%d · %s", pid, command) : NULL;

  if (line != NULL)
    g_array_append_vals (processes,
                         &(Process){ pid, read_start_ticks (pid), ls_text_dup_line (name, 0),
                                     ls_text_dup_line (line, MAX_COMMAND_CHARACTERS) },
                         1);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Process *) a)->start_ticks;
  guint64 second = ((const Process *) b)->start_ticks;

  return (first < second) - (first > second);
}

/* A job, as reading the command of a process that hangs can hang too. */
static gpointer
list_processes (gpointer input, GCancellable *cancellable, GError **error)
{
  GArray *processes = g_array_new (FALSE, FALSE, sizeof (Process));
  g_autoptr (GDir) folder = g_dir_open ("/proc", 0, NULL);
  const char *name;
  gint64 pid;

  g_array_set_clear_func (processes, clear_process);
  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_ascii_string_to_signed (name, 10, 1, G_MAXINT, &pid, NULL) && pid != getpid ())
      add_process (processes, (int) pid);
  g_array_sort (processes, compare_ages);
  return processes;
}

static GtkWidget *
new_row (Process *process)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *line =
      g_object_new (GTK_TYPE_LABEL, "label", process->line, "xalign", 0.0, "ellipsize",
                    PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", process->line, NULL);

  gtk_widget_add_css_class (line, "dim-label");
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", process->name, "xalign", 0.0,
                                     "width-chars", 15, NULL));
  gtk_box_append (box, line);
  g_object_set_data (G_OBJECT (row), PROCESS_KEY, process);
  return row;
}

static gboolean
matches (const Process *process, const char *wanted)
{
  return strcasestr (process->name, wanted) != NULL || strcasestr (process->line, wanted) != NULL;
}

static void
empty_list (LsProcessChooser *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
}

static void
fill_list (LsProcessChooser *self)
{
  const char *wanted = gtk_editable_get_text (self->search);
  guint n_rows = 0;

  empty_list (self);
  for (guint i = 0; self->processes != NULL && i < self->processes->len && n_rows < MAX_ROWS; i++)
    if (matches (&g_array_index (self->processes, Process, i), wanted))
      {
        gtk_list_box_append (self->list, new_row (&g_array_index (self->processes, Process, i)));
        n_rows++;
      }
  if (*wanted != '\0')
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
on_listed (gpointer owner, gpointer result, const GError *error)
{
  LsProcessChooser *self = owner;

  empty_list (self);
  g_clear_pointer (&self->processes, g_array_unref);
  self->processes = result;
  fill_list (self);
}

static void
refresh (LsProcessChooser *self)
{
  static const LsJobClass class = { list_processes, on_listed, g_free,
                                    (GDestroyNotify) g_array_unref };

  ls_job_start (&self->reading, &class, self, NULL);
}

static void
on_selected (LsProcessChooser *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_entered (GtkWidget *self)
{
  gtk_widget_activate_default (self);
}

int
ls_process_chooser_get_chosen (LsProcessChooser *self, const char **name)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  const Process *process = row ? g_object_get_data (G_OBJECT (row), PROCESS_KEY) : NULL;

  if (process == NULL)
    return 0;
  *name = process->name;
  return process->pid;
}

static gboolean
ls_process_chooser_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (LS_PROCESS_CHOOSER (widget)->search));
}

static void
ls_process_chooser_dispose (GObject *object)
{
  LsProcessChooser *self = LS_PROCESS_CHOOSER (object);

  ls_job_cancel (&self->reading);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_PROCESS_CHOOSER);
  g_clear_pointer (&self->processes, g_array_unref);
  G_OBJECT_CLASS (ls_process_chooser_parent_class)->dispose (object);
}

static void
ls_process_chooser_class_init (LsProcessChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_process_chooser_dispose;
  widget_class->grab_focus = ls_process_chooser_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RESOURCE_PATH "/ui/process-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, LsProcessChooser, search);
  gtk_widget_class_bind_template_child (widget_class, LsProcessChooser, list);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  changed_signal = g_signal_new ("changed", LS_TYPE_PROCESS_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
ls_process_chooser_init (LsProcessChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
