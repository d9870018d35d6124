#include "model/import/ftrace-text/event-body.h"

#include "model/import/kernel/fields.h"

#include <string.h>

#define ARROW " ==> "
/* With more, the rest of the line counts as loose words. */
#define MAX_FIELDS 128

void
ls_ftrace_body_init (LsFtraceBody *self)
{
  *self = (LsFtraceBody){ NULL, g_array_new (FALSE, FALSE, sizeof (LsKernelField)),
                          g_string_new (NULL), g_string_new (NULL) };
}

void
ls_ftrace_body_clear (LsFtraceBody *self)
{
  g_array_unref (self->fields);
  g_string_free (self->text, TRUE);
  g_string_free (self->loose_words, TRUE);
}

static void
add_text (LsFtraceBody *self, const char *name, const char *text)
{
  g_array_append_vals (self->fields, &(LsKernelField){ name, text }, 1);
}

/* Digits after a leading zero may be hexadecimal, so they stay text. */
static void
add_value (LsFtraceBody *self, const char *name, const char *text)
{
  LsKernelField field = { name, text };
  gboolean may_be_number =
      text[0] == '0' ? text[1] == '\0' : g_ascii_isdigit (text[text[0] == '-']);

  if (may_be_number && ls_kernel_parse_number (text, &field.number))
    field.text = NULL;
  g_array_append_val (self->fields, field);
}

/* The length of the key if @word starts with "key=", else 0. */
static gsize
measure_key (const char *word)
{
  gsize length = 0;

  while (g_ascii_isalnum (word[length]) || word[length] == '_' || word[length] == '?')
    length++;
  return word[length] == '=' ? length : 0;
}

/* Ends the word at @text, or with @takes_spaces all words up to the next key. Returns the rest. */
static char *
cut_value (char *text, gboolean takes_spaces)
{
  char *end = text + strcspn (text, " ");
  char *rest;

  while (takes_spaces && *end != '\0' && measure_key (end + 1) == 0)
    end += 1 + strcspn (end + 1, " ");
  rest = end + strspn (end, " ");
  *end = '\0';
  return rest;
}

static char *
take_field (LsFtraceBody *self, char *key, gsize key_length)
{
  char *value = key + key_length + 1;
  gboolean is_name;
  char *rest;

  key[key_length] = '\0';
  is_name = g_str_has_suffix (key, "comm") || g_str_equal (key, "filename");
  rest = cut_value (value, is_name);
  if (g_str_has_suffix (value, ",") && !is_name)
    value[strlen (value) - 1] = '\0';
  if (is_name || g_str_equal (key, "timeline") || g_str_equal (key, "name"))
    add_text (self, key, value);
  else
    add_value (self, key, value);
  return rest;
}

static void
parse_fields (LsFtraceBody *self, char *text)
{
  g_string_truncate (self->loose_words, 0);
  while (*text != '\0')
    {
      gsize key_length = self->fields->len < MAX_FIELDS ? measure_key (text) : 0;
      const char *word = text;

      if (key_length > 0)
        {
          text = take_field (self, text, key_length);
          continue;
        }
      text = cut_value (text, FALSE);
      if (self->loose_words->len > 0)
        g_string_append_c (self->loose_words, ' ');
      g_string_append (self->loose_words, word);
    }
  if (self->loose_words->len > 0)
    add_text (self, "text", self->loose_words->str);
}

/* Reads trace-cmd's "name:tid [priority]" and returns what follows it; NULL if it is not that. */
static char *
take_task (LsFtraceBody *self, char *text, const char *name_key, const char *tid_key)
{
  char *bracket = g_strrstr (text, " [");
  char *colon = bracket ? g_strrstr_len (text, bracket - text, ":") : NULL;
  char *end = colon ? strchr (bracket, ']') : NULL;

  if (end == NULL)
    return NULL;
  *colon = *bracket = '\0';
  add_text (self, name_key, text);
  add_value (self, tid_key, colon + 1);
  return end + 1 + strspn (end + 1, " ");
}

/* "name:tid [priority] state ==> name:tid [priority]" */
static gboolean
parse_short_switch (LsFtraceBody *self, char *text)
{
  char *arrow = strstr (text, ARROW);
  const char *state;

  if (arrow == NULL || g_str_has_prefix (text, "prev_comm="))
    return FALSE;
  *arrow = '\0';
  state = take_task (self, text, "prev_comm", "prev_pid");
  if (state != NULL)
    add_text (self, "prev_state", state);
  take_task (self, arrow + strlen (ARROW), "next_comm", "next_pid");
  return TRUE;
}

static gboolean
parse_short_wakeup (LsFtraceBody *self, char *text)
{
  return !g_str_has_prefix (text, "comm=") && take_task (self, text, "comm", "pid") != NULL;
}

/* trace-cmd starts a marker with the name or address of the function that wrote it. */
static const char *
skip_writer (const char *text)
{
  const char *space = strchr (text, ' ');

  if (space != NULL && g_str_has_prefix (text, "ip=") && g_str_has_prefix (space, " buf="))
    return space + strlen (" buf=");
  return space != NULL && space > text && space[-1] == ':' ? space + 1 : text;
}

/* The kernel names a marker after the function that wrote it; without symbols, that is "0". */
static gboolean
is_marker (const char *name)
{
  return g_str_has_prefix (name, "tracing_mark_write") || g_str_equal (name, "0")
         || g_str_has_prefix (name, "0x");
}

void
ls_ftrace_body_parse (LsFtraceBody *self, const char *text)
{
  char *name = g_strchomp (g_string_assign (self->text, text)->str);
  /* System calls and the function tracer print no colon. */
  char *end = name + strcspn (name, name[0] == '<' ? ":" : ": (");
  char *rest = *end ? end + 1 + strspn (end + 1, " ") : end;

  *end = '\0';
  self->name = is_marker (name) ? "print" : name;
  g_array_set_size (self->fields, 0);
  if (g_str_equal (self->name, "print"))
    add_text (self, "buf", is_marker (name) ? rest : skip_writer (rest));
  else if (!(g_str_equal (name, "sched_switch") && parse_short_switch (self, rest))
           && !(g_str_has_prefix (name, "sched_wak") && parse_short_wakeup (self, rest)))
    parse_fields (self, rest);
}
