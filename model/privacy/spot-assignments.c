/* KEY=value. Names have these too, as in "gemm BLOCK_M=64", so how much it takes for a key to count
 * as a variable depends on where the text stands. */
#include <string.h>

#include "model/privacy/spotting.h"

#define MIN_VARIABLE_BYTES 3

static gboolean
is_key_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_';
}

/* In a block, only the next variable ends a value, be it after a space, a comma or a semicolon. */
static gboolean
ends_value_in_block (const char *at)
{
  const char *key = at + 1;

  if (*at != ' ' && *at != ',' && *at != ';')
    return *at == '\n' || *at == '\r';
  while (is_key_byte (*key))
    key++;
  return key > at + 1 && *key == '=';
}

static const char *
skip_value (const LsSpotting *self, const char *key, const char *at)
{
  const char *quote = key > self->text && (key[-1] == '"' || key[-1] == '\'') ? key - 1 : NULL;
  const char *closer = *at == '"' || *at == '\'' ? strchr (at + 1, *at) : NULL;

  if (closer != NULL)
    return closer + 1;
  if (quote != NULL && (closer = strchr (at, *quote)) != NULL)
    return closer;
  for (; *at != '\0'; at++)
    if (*at == '\\' && at[1] == ' ')
      at++;
    else if (self->role == LS_KEY_ENVIRONMENT ? ends_value_in_block (at) : g_ascii_isspace (*at))
      break;
  return at;
}

static gboolean
is_variable (const LsSpotting *self, const char *key, const char *sign)
{
  gsize length = (gsize) (sign - key);
  gboolean is_upper_case = TRUE;
  char *number_end;

  for (const char *at = key; at < sign; at++)
    is_upper_case = is_upper_case && !g_ascii_islower (*at);
  if (self->role == LS_KEY_ENVIRONMENT || ls_key_is_variable (key, length))
    return TRUE;
  if (self->role == LS_KEY_COMMAND)
    return is_upper_case || key == self->text || key - 1 == self->value_end
           || ls_spotting_is_after (self, key, "env ");
  if (ls_spotting_is_after (self, key, "env ") || ls_spotting_is_after (self, key, "export "))
    return TRUE;
  g_ascii_strtod (sign + 1, &number_end);
  return is_upper_case && length >= MIN_VARIABLE_BYTES
         && (number_end == sign + 1 || is_key_byte (*number_end));
}

void
ls_spot_assignment (LsSpotting *self, const char *at)
{
  const char *key = at;
  LsKeyRole role;

  while (key > self->text && at - key < LS_MAX_NAME_BYTES && is_key_byte (key[-1]))
    key--;
  if (key == at || g_ascii_isdigit (*key) || at[1] == '=' || at[1] == '\0'
      || g_str_has_prefix (at + 1, "<value"))
    return;
  role = ls_key_get_role (key, (gsize) (at - key));
  if (role == LS_KEY_USER || role == LS_KEY_HOST)
    {
      const char *name = at + 1 + strspn (at + 1, "\"'\\");

      ls_spotting_add (self, role == LS_KEY_USER ? LS_PRIVATE_USER : LS_PRIVATE_HOST, name,
                       ls_skip_host (name));
      if (*name == '<' || (guchar) *ls_skip_host (name) <= ' ' || g_ascii_islower (*key))
        return;
    }
  if ((self->value_end != NULL && at < self->value_end)
      || (key > self->text && strchr (" \t\n\r\"',;([{=", key[-1]) == NULL)
      || !is_variable (self, key, at))
    return;
  self->value_end = skip_value (self, key, at + 1);
  if (self->value_end > at + 1)
    g_array_append_vals (self->spots,
                         &(LsSpot){ LS_PRIVATE_VALUE, at + 1, self->value_end, key, at }, 1);
}
