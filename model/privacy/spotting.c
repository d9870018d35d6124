#include "model/privacy/spotting.h"

#include <string.h>

#define MAX_SEPARATOR_BYTES 16
#define URL_ESCAPE_BYTES 3
#define N_ADDRESS_DOTS 3

static const char DOMAINS[] = " com org net edu gov mil info dev app biz local lan internal corp "
                              "home localdomain example test ";
static const char TWO_LETTER_SUFFIXES[] = " so js ts cc hh mm py rs go sh cs rb kt cu ko jl md gz ";
static const char NO_SERVERS[] = " wsl wsl.localhost device ";
static const char NO_UNAME_HOSTS[] = " version kernel release ";
static const char SYMBOL_SUFFIXES[] = " plt got gotpcrel base latest ";

void
ls_spotting_add (LsSpotting *self, LsPrivateKind kind, const char *start, const char *end)
{
  if (kind == LS_PRIVATE_HOME || ls_word_can_be_name (start, (gsize) (end - start)))
    g_array_append_vals (self->spots, &(LsSpot){ kind, start, end }, 1);
}

gboolean
ls_spotting_is_after (const LsSpotting *self, const char *at, const char *word)
{
  gsize length = strlen (word);

  return (gsize) (at - self->text) >= length
         && g_ascii_strncasecmp (at - length, word, length) == 0;
}

const char *
ls_skip_separator (const char *at)
{
  for (const char *start = at; at - start < MAX_SEPARATOR_BYTES;)
    if (*at == '/' || *at == '\\')
      at++;
    else if (*at == '%'
             && (g_ascii_strncasecmp (at, "%2f", URL_ESCAPE_BYTES) == 0
                 || g_ascii_strncasecmp (at, "%5c", URL_ESCAPE_BYTES) == 0))
      at += URL_ESCAPE_BYTES;
    else
      break;
  return at;
}

static gboolean
is_name_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '-' || byte == '_' || byte == '.';
}

const char *
ls_skip_host (const char *at)
{
  const char *start = at;

  while (is_name_byte (*at) && at - start < LS_MAX_NAME_BYTES)
    at++;
  while (at > start && !g_ascii_isalnum (at[-1]))
    at--;
  return at;
}

static const char *
find_name_start (const LsSpotting *self, const char *end)
{
  const char *at = end;

  while (at > self->text && end - at < LS_MAX_NAME_BYTES
         && (is_name_byte (at[-1]) || at[-1] == '+'))
    at--;
  return at;
}

/* "build.example.org" or "10.0.0.7", but not "GLIBC_2.2" or "tty1.service". */
static gboolean
is_network_name (const char *start, const char *end)
{
  const char *last = start;
  gboolean has_letters = FALSE;
  guint n_dots = 0;

  for (const char *at = start; at < end; at++)
    if (*at == '.')
      {
        last = at + 1;
        n_dots++;
      }
    else
      has_letters |= !g_ascii_isdigit (*at);
  if (!has_letters)
    return n_dots == N_ADDRESS_DOTS;
  if (g_ascii_isdigit (start[0]) && start[1] == '.')
    return FALSE;
  if (end - last == 2)
    return n_dots > 0 && g_ascii_isalpha (last[0]) && g_ascii_isalpha (last[1])
           && !ls_word_is_listed (TWO_LETTER_SUFFIXES, last, 2);
  return n_dots > 0 && ls_word_is_listed (DOMAINS, last, (gsize) (end - last));
}

/* "alice@devbox", but not "memcpy@plt", "Object@1f00" or "draw@main". */
static gboolean
looks_like_login (const char *user, const char *sign, const char *end)
{
  gsize host_length = (gsize) (end - sign - 1);
  gboolean has_hyphen = memchr (sign + 1, '-', host_length) != NULL;
  guint n_dots = 0;

  /* Android names its services "android.hardware.power@service". */
  for (const char *at = user; at < sign; at++)
    n_dots += *at == '.';
  if (n_dots > 1 || !g_ascii_isalpha (*user) || !g_ascii_isalpha (sign[1])
      || g_str_has_prefix (sign + 1, "lib") || strspn (sign + 1, "0123456789abcdef") >= host_length
      || memchr (sign + 1, '.', host_length) != NULL
      || ls_word_is_listed (SYMBOL_SUFFIXES, sign + 1, host_length)
      || ls_word_is_ordinary (sign + 1, host_length))
    return FALSE;
  for (const char *at = user; at < end && !has_hyphen; at++)
    if (g_ascii_isupper (*at) || *at == '_')
      return FALSE;
  return TRUE;
}

/* "scheme://user:password@" */
static gboolean
spot_password (LsSpotting *self, const char *sign)
{
  const char *at = sign;
  const char *colon = NULL;

  while (at > self->text && sign - at < LS_MAX_NAME_BYTES && strchr ("/ \"@", at[-1]) == NULL)
    colon = *--at == ':' ? at : colon;
  if (colon == NULL || !ls_spotting_is_after (self, at, "://"))
    return FALSE;
  ls_spotting_add (self, LS_PRIVATE_USER, at, colon);
  if (colon + 1 < sign)
    ls_spotting_add (self, LS_PRIVATE_VALUE, colon + 1, sign);
  return TRUE;
}

static void
spot_login (LsSpotting *self, const char *sign)
{
  const char *user = find_name_start (self, sign);
  const char *end = ls_skip_host (sign + 1);
  gboolean is_prompt =
      *end == ':' && (end[1] == '~' || end[1] == '/' || (end[1] == ' ' && end[2] == '~'));

  if (spot_password (self, sign))
    ls_spotting_add (self, LS_PRIVATE_HOST, sign + 1, end);
  /* Microsoft's mangled names are full of the sign. */
  else if (user < sign && end > sign + 1 && *end != '@'
           && !(user > self->text && strchr ("?@$", user[-1]) != NULL)
           && (is_prompt || is_network_name (sign + 1, end) || looks_like_login (user, sign, end)
               || self->role == LS_KEY_USER || self->role == LS_KEY_HOST
               || ls_spotting_is_after (self, user, "ssh ")
               || ls_spotting_is_after (self, user, "://")))
    {
      ls_spotting_add (self, LS_PRIVATE_USER, user, sign);
      ls_spotting_add (self, LS_PRIVATE_HOST, sign + 1, end);
    }
}

static gboolean
follows_network_prefix (const LsSpotting *self, const char *at, gssize n_slashes)
{
  static const char *const devices[] = { "\\UNC", "\\Mup", "\\LanmanRedirector" };
  static const char *const schemes[] = { "smb:", "nfs:", "ssh:", "file:" };

  for (gsize i = 0; *at == '\\' && i < G_N_ELEMENTS (devices); i++)
    if (ls_spotting_is_after (self, at, devices[i]))
      return TRUE;
  for (gsize i = 0; n_slashes == 2 && i < G_N_ELEMENTS (schemes); i++)
    if (ls_spotting_is_after (self, at, schemes[i]))
      return TRUE;
  return FALSE;
}

/* "\\server\share", whose first separator is twice as long as the next however it is escaped. */
static void
spot_server (LsSpotting *self, const char *at, const char *host)
{
  const char *end = *at == '\\' || host - at == 2 ? ls_skip_host (host) : host;
  gssize next_length = ls_skip_separator (end) - end;
  gboolean is_first = at == self->text || strchr (" \t\n\"'=;,([", at[-1]) != NULL;

  if (next_length > 0
      && ((is_first && *at == '\\' && host - at == 2 * next_length)
          || follows_network_prefix (self, at, host - at))
      && !ls_word_is_listed (NO_SERVERS, host, (gsize) (end - host)))
    ls_spotting_add (self, LS_PRIVATE_HOST, host, end);
}

/* "Linux devbox 6.1.0", and "--host devbox". */
static void
spot_after_space (LsSpotting *self, const char *space)
{
  const char *word = find_name_start (self, space);
  gsize length = (gsize) (space - word);
  const char *end;

  if (g_str_has_prefix (word, "--") && space[1] != '-')
    {
      LsKeyRole role = ls_key_get_role (word, length);

      if (role == LS_KEY_USER || role == LS_KEY_HOST)
        ls_spotting_add (self, role == LS_KEY_USER ? LS_PRIVATE_USER : LS_PRIVATE_HOST, space + 1,
                         ls_skip_host (space + 1));
    }
  if (!g_ascii_isupper (*word)
      || !ls_word_is_listed (" linux darwin freebsd openbsd netbsd ", word, length))
    return;
  end = ls_skip_host (space + 1);
  /* A kernel's release has three parts, unlike that of "Linux Mint 21.2". */
  if (*end == ' ' && g_ascii_isdigit (end[1])
      && !ls_word_is_listed (NO_UNAME_HOSTS, space + 1, (gsize) (end - space - 1)))
    {
      const char *dot = end + 1 + strspn (end + 1, "0123456789");
      const char *next = *dot == '.' ? dot + 1 + strspn (dot + 1, "0123456789") : "";

      if (*next == '.' || *next == '-')
        ls_spotting_add (self, LS_PRIVATE_HOST, space + 1, end);
    }
}

void
ls_spotting_run (LsSpotting *self)
{
  for (const char *at = self->text; (at = strpbrk (at, "/\\%@=~ ")) != NULL;)
    {
      const char *next = ls_skip_separator (at);

      if (next > at)
        {
          ls_spot_home (self, at);
          spot_server (self, at, next);
        }
      else if (*at == '@')
        spot_login (self, at);
      else if (*at == '=')
        ls_spot_assignment (self, at);
      else if (*at == '~')
        ls_spot_tilde (self, at);
      else if (*at == ' ')
        spot_after_space (self, at);
      at = MAX (next, at + 1);
    }
}
