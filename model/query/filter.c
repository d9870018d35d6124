/* Parses a filter by recursive descent:
 *
 *   any  = all { "or" all }
 *   all  = one { ["and"] one }
 *   one  = "-" one | "(" any ")" | [FIELD OPERATOR] value */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/error.h"
#include "model/base/units.h"
#include "model/query/filter-private.h"

typedef struct
{
  const char *text;
  const char *at;
  guint depth;
  guint n_tests;
  LsFilter *filter;
  LsTextSpan fault;
  GError **error;
} Parser;

static const struct
{
  const char *name;
  LsTermKind kind;
} fields[] = {
  { "name", LS_TERM_NAME },       { "lane", LS_TERM_LANE },     { "thread", LS_TERM_THREAD },
  { "process", LS_TERM_PROCESS }, { "module", LS_TERM_MODULE }, { "cat", LS_TERM_CATEGORY },
};

static LsTerm *parse_any (Parser *self);

/* The fault reaches from @start to where the parser is, and over one character at least. */
static gpointer
fail (Parser *self, const char *start, const char *reason)
{
  const char *end =
      self->at > start || *start == '\0' ? MAX (self->at, start) : g_utf8_next_char (start);

  self->fault = (LsTextSpan){ (gsize) (start - self->text), (gsize) (end - self->text) };
  g_set_error (self->error, LS_ERROR, LS_ERROR_SYNTAX, _ ("Error at column %ld. %s"),
               g_utf8_pointer_to_offset (self->text, start) + 1, reason);
  return NULL;
}

static void
free_term (gpointer data)
{
  LsTerm *term = data;

  g_clear_pointer (&term->operands, g_ptr_array_unref);
  ls_pattern_clear (&term->pattern);
  g_free (term->key);
  g_free (term);
}

static LsTerm *
add_term (Parser *self, LsTermKind kind)
{
  LsTerm *term = g_new (LsTerm, 1);

  *term =
      (LsTerm){ kind, self->filter->terms->len, kind < LS_TERM_NAME ? g_ptr_array_new () : NULL };
  g_ptr_array_add (self->filter->terms, term);
  return term;
}

static const char *
skip_spaces (const char *at)
{
  while (g_unichar_isspace (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

static gboolean
is_boundary (const char *at)
{
  return *at == '\0' || *at == ')' || skip_spaces (at) > at;
}

/* What follows @prefix, or NULL if the text starts otherwise. */
static const char *
skip_prefix (const char *at, const char *prefix)
{
  return g_ascii_strncasecmp (at, prefix, strlen (prefix)) == 0 ? at + strlen (prefix) : NULL;
}

static const char *
skip_keyword (const char *at, const char *keyword)
{
  const char *end = skip_prefix (at, keyword);

  return end != NULL && (is_boundary (end) || *end == '(') ? end : NULL;
}

/* A word keeps the parentheses that open inside it, as in operator() or run(int). */
static char *
read_word (Parser *self)
{
  const char *start = self->at;

  for (guint n_open = 0; !is_boundary (self->at) || (*self->at == ')' && n_open > 0);
       self->at = g_utf8_next_char (self->at))
    if (*self->at == '(')
      n_open++;
    else if (*self->at == ')')
      n_open--;
  return g_strndup (start, (gsize) (self->at - start));
}

/* Reads a phrase or a regular expression, which keeps its backslashes. */
static char *
read_enclosed (Parser *self)
{
  const char *start = self->at++;
  g_autoptr (GString) text = g_string_new (NULL);

  for (; *self->at != *start; self->at++)
    {
      char next = (char) (*self->at == '\\' ? self->at[1] : '\0');

      if (*self->at == '\0')
        return fail (self, start,
                     *start == '"' ? _ ("The phrase has no closing quote.")
                                   : _ ("The regular expression has no closing slash."));
      if (next != '\0' && *start == '/')
        g_string_append_len (text, self->at++, 2);
      else if (next != '\0' && strchr ("\"\\nt", next) != NULL)
        {
          g_string_append_c (text, next == 'n' ? '\n' : next == 't' ? '\t' : next);
          self->at++;
        }
      else
        g_string_append_c (text, *self->at);
    }
  self->at++;
  return g_string_free (g_steal_pointer (&text), FALSE);
}

/* @start is that of the whole term. */
static LsTerm *
parse_pattern (Parser *self, LsTerm *term, const char *start, gboolean is_exact)
{
  const char *value = self->at;
  g_autofree char *text = NULL;
  g_autofree char *reason = NULL;
  g_autoptr (GError) error = NULL;

  if (is_boundary (value))
    return fail (self, start, _ ("The field needs a value right after it, as in lane:gpu."));
  text = *value == '"' || *value == '/' ? read_enclosed (self) : read_word (self);
  if (text == NULL)
    return NULL;
  if (!is_boundary (self->at))
    return fail (self, self->at,
                 *value == '/'
                     ? _ ("A space must follow a regular expression. Put a path in quotes.")
                     : _ ("A space must follow a phrase."));
  if (*value != '/')
    ls_pattern_init_text (&term->pattern, text, is_exact);
  else if (!ls_pattern_init_regex (&term->pattern, text, is_exact, &error))
    {
      reason = g_strdup_printf (_ ("The regular expression is wrong: %s."), error->message);
      return fail (self, value, reason);
    }
  return term;
}

static guint
read_orders (Parser *self)
{
  guint orders = *self->at == '<' ? LS_ORDER_LESS : *self->at == '>' ? LS_ORDER_GREATER : 0;

  self->at += orders != 0;
  orders |= *self->at == '=' ? LS_ORDER_EQUAL : 0;
  self->at += *self->at == '=';
  return orders;
}

static LsTerm *
parse_duration (Parser *self, const char *start)
{
  LsTerm *term = add_term (self, LS_TERM_DURATION);
  g_autofree char *time = NULL;
  const char *value;

  term->orders = read_orders (self);
  value = self->at = skip_spaces (self->at);
  time = read_word (self);
  if (term->orders == 0)
    return fail (self, start, _ ("Compare a duration with > or <, as in dur>1ms."));
  if (*time == '\0' || *time == '-' || !ls_parse_offset (time, &term->duration_ns, NULL))
    return fail (self, *time ? value : start,
                 _ ("A duration is a number and ns, us, ms or s, as in dur>1.5ms."));
  return term;
}

static LsTerm *
parse_argument (Parser *self, const char *start)
{
  LsTerm *term = add_term (self, LS_TERM_ARGUMENT);
  const char *key = self->at;
  g_autofree char *number = NULL;
  char *end;

  while (*key != '"' && !is_boundary (self->at) && strchr (":=<>", *self->at) == NULL)
    self->at = g_utf8_next_char (self->at);
  term->key = *key == '"' ? read_enclosed (self) : g_strndup (key, (gsize) (self->at - key));
  if (term->key == NULL)
    return NULL;
  if (self->at == key || *self->at == '\0' || strchr (":=<>", *self->at) == NULL)
    return fail (self, start, _ ("Write arg.KEY:VALUE, and put a key with spaces in quotes."));
  if (*self->at == ':' || *self->at == '=')
    return parse_pattern (self, term, start, *self->at++ == '=');

  term->orders = read_orders (self);
  number = read_word (self);
  term->number = g_ascii_strtod (number, &end);
  if (end == number || *end != '\0' || isnan (term->number))
    return fail (self, start, _ ("Compare an argument with a number, as in arg.bytes>4096."));
  return term;
}

/* Two colons belong to a name, such as thread::join. */
static gboolean
is_field_operator (const char *at)
{
  return at != NULL && (*at == '=' || (*at == ':' && at[1] != ':'));
}

static LsTerm *
parse_test (Parser *self)
{
  const char *start = self->at;
  const char *rest = skip_prefix (start, "dur");

  if (++self->n_tests > LS_FILTER_MAX_TERMS)
    return fail (self, start,
                 _ ("The filter has too many terms. Join some in a regular expression."));
  if (rest != NULL && (is_field_operator (rest) || strspn (skip_spaces (rest), "<>") > 0))
    {
      self->at = skip_spaces (rest);
      return parse_duration (self, start);
    }
  if ((rest = skip_prefix (start, "arg.")) != NULL)
    {
      self->at = rest;
      return parse_argument (self, start);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    if (is_field_operator (rest = skip_prefix (start, fields[i].name)))
      {
        self->at = rest + 1;
        return parse_pattern (self, add_term (self, fields[i].kind), start, *rest == '=');
      }
  return parse_pattern (self, add_term (self, LS_TERM_NAME), start, FALSE);
}

/* Passes over spaces, and fails unless a term comes next. @start is that of what asks for one. */
static gboolean
expect_term (Parser *self, const char *start)
{
  const char *next = skip_spaces (self->at);
  const char *keyword_end = skip_keyword (next, g_ascii_tolower (*next) == 'o' ? "or" : "and");

  if (keyword_end != NULL)
    {
      self->at = keyword_end;
      return fail (self, next,
                   _ ("A term must come before this. Put the word in quotes to look for it."))
             != NULL;
    }
  if (is_boundary (next))
    return fail (self, start, _ ("A term must follow this.")) != NULL;
  self->at = next;
  return TRUE;
}

static LsTerm *
parse_one (Parser *self)
{
  const char *start = self->at;
  LsTerm *inner;
  LsTerm *negation;

  if (*start != '-' && *start != '(')
    return parse_test (self);
  self->at++;
  if (++self->depth > LS_FILTER_MAX_DEPTH)
    return fail (self, start, _ ("The filter is nested too deeply."));
  if (*start == '-' && is_boundary (self->at))
    return fail (self, start, _ ("Write what to leave out right after the minus, as in -idle."));
  inner = !expect_term (self, start) ? NULL : *start == '-' ? parse_one (self) : parse_any (self);
  self->depth--;
  if (inner == NULL)
    return NULL;
  if (*start == '-')
    {
      negation = add_term (self, LS_TERM_NOT);
      g_ptr_array_add (negation->operands, inner);
      return negation;
    }
  if (*self->at++ == ')')
    return inner;
  self->at = start;
  return fail (self, start, _ ("This parenthesis is not closed."));
}

/* Terms joined by "and" or by "or", as @kind says. */
static LsTerm *
parse_series (Parser *self, LsTermKind kind)
{
  LsTerm *series = add_term (self, kind);

  for (;;)
    {
      LsTerm *operand = kind == LS_TERM_OR ? parse_series (self, LS_TERM_AND) : parse_one (self);
      const char *next;
      const char *keyword_end;

      if (operand == NULL)
        return NULL;
      g_ptr_array_add (series->operands, operand);
      next = self->at = skip_spaces (self->at);
      keyword_end = skip_keyword (next, kind == LS_TERM_OR ? "or" : "and");
      if (keyword_end == NULL && (is_boundary (next) || skip_keyword (next, "or") != NULL))
        return series->operands->len == 1 ? operand : series;
      self->at = keyword_end ? keyword_end : next;
      if (!expect_term (self, next))
        return NULL;
    }
}

static LsTerm *
parse_any (Parser *self)
{
  return parse_series (self, LS_TERM_OR);
}

static LsTerm *
parse_whole (Parser *self)
{
  LsTerm *root = NULL;

  if (*self->at != ')' && (!expect_term (self, self->at) || (root = parse_any (self)) == NULL))
    return NULL;
  return *self->at == ')' ? fail (self, self->at, _ ("This parenthesis closes nothing.")) : root;
}

LsFilter *
ls_filter_parse (const char *text, LsTextSpan *fault, GError **error)
{
  g_autoptr (LsFilter) filter = g_atomic_rc_box_new0 (LsFilter);
  Parser parser = { text, .filter = filter, .error = error };

  filter->terms = g_ptr_array_new_with_free_func (free_term);
  if (!g_utf8_validate (text, -1, &parser.at))
    {
      const char *start = parser.at++;

      fail (&parser, start, _ ("The text is not valid UTF-8."));
    }
  else if (*(parser.at = skip_spaces (text)) != '\0')
    filter->root = parse_whole (&parser);
  if (fault != NULL)
    *fault = parser.fault;
  return filter->root ? g_steal_pointer (&filter) : NULL;
}

LsFilter *
ls_filter_ref (LsFilter *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_filter (gpointer self)
{
  g_ptr_array_unref (((LsFilter *) self)->terms);
}

void
ls_filter_unref (LsFilter *self)
{
  g_atomic_rc_box_release_full (self, clear_filter);
}
