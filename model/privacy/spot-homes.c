/* Home folders. One at the top of a path or drive is spotted whole, with its user inside it. Of one
 * further down, as in "/nfs/home/alice/", only the user is. */
#include <string.h>

#include "model/privacy/spotting.h"

#define MAX_NAME_WORDS 4
#define MAX_PREFIX_BYTES 512
#define UNICODE_ESCAPE_BYTES 6

static const char NO_USERS[] = " public default shared linuxbrew . .. ";

static gboolean
is_slash (char byte)
{
  return byte == '/' || byte == '\\';
}

static gboolean
is_path_byte (char byte)
{
  return (guchar) byte > ' ' && strchr ("\"'`<>|*?:;,=()[]{}&", byte) == NULL;
}

/* In text that was escaped as JSON, a lone backslash starts a letter and not a folder. */
static const char *
skip_word (const char *at, gboolean is_escaped)
{
  for (const char *start = at; at - start < LS_MAX_NAME_BYTES;)
    if (is_escaped && at[0] == '\\' && at[1] == 'u'
        && strspn (at + 2, "0123456789abcdefABCDEF") >= UNICODE_ESCAPE_BYTES - 2)
      at += UNICODE_ESCAPE_BYTES;
    else if ((is_path_byte (*at) && ls_skip_separator (at) == at)
             || (*at == '\'' && at > start && g_ascii_isalpha (at[1])))
      at++;
    else
      break;
  return at;
}

static gboolean
is_capital (const char *at)
{
  gunichar character = g_utf8_get_char_validated (at, -1);

  return g_unichar_validate (character) && g_unichar_isalpha (character)
         && !g_unichar_islower (character);
}

/* A space may be part of the name or end the path. The name goes on through capitals, and on
 * Windows through any words that lead up to a separator. */
static const char *
skip_user (const char *name, gboolean is_windows, gboolean is_escaped)
{
  const char *end = skip_word (name, is_escaped);
  const char *at = end;
  gboolean are_capitals = is_capital (name);

  for (guint i = 1; i < MAX_NAME_WORDS && at > name && *at == ' '
                    && (g_ascii_isalnum (at[1]) || (guchar) at[1] > G_MAXINT8);
       i++)
    {
      are_capitals = are_capitals && is_capital (at + 1);
      at = skip_word (at + 1, is_escaped);
      if (*at != ':' && (are_capitals || (is_windows && ls_skip_separator (at) > at)))
        end = at;
    }
  while (end > name && end[-1] == '.' && ls_skip_separator (end) == end)
    end--;
  return end;
}

/* Where the folders before @at begin. */
static const char *
find_path_start (const LsSpotting *self, const char *at)
{
  const char *start = at;

  while (start > self->text && at - start < MAX_PREFIX_BYTES && is_path_byte (start[-1]))
    start--;
  /* As in "-I/usr/include". */
  return at - start >= 2 && start[0] == '-' && is_slash (start[2]) ? start + 2 : start;
}

/* Whether the folders from @at to @end only name a drive or a system: "/mnt/c", "\\wsl$\Ubuntu". */
static gboolean
is_mount (const char *at, const char *end)
{
  static const char tops[] = " mnt cygdrive device var usr export system volumes data ";
  gboolean is_system = FALSE;

  while (at < end)
    {
      const char *folder = ls_skip_separator (at);
      const char *next = skip_word (folder, FALSE);
      gsize length = (gsize) (next - folder);

      if (folder == at
          || !(is_system || length == 1 || ls_word_is_listed (tops, folder, length)
               || g_ascii_strncasecmp (folder, "wsl", strlen ("wsl")) == 0
               || g_ascii_strncasecmp (folder, "HarddiskVolume", strlen ("HarddiskVolume")) == 0))
        return FALSE;
      is_system = g_ascii_strncasecmp (folder, "wsl", strlen ("wsl")) == 0;
      at = next;
    }
  return TRUE;
}

static gboolean
is_after_drive (const LsSpotting *self, const char *at)
{
  return at - self->text >= 2 && at[-1] == ':' && g_ascii_isalpha (at[-2])
         && (at - self->text == 2 || !g_ascii_isalnum (at[-3]));
}

/* Past "home/" or the like at @folder; NULL if there is none. */
static const char *
skip_parent (const char *folder)
{
  static const char *const parents[] = { "home", "users", "homes", "media",
                                         "documents and settings" };

  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++)
    if (g_ascii_tolower (*folder) == *parents[i]
        && g_ascii_strncasecmp (folder, parents[i], strlen (parents[i])) == 0)
      {
        const char *end = folder + strlen (parents[i]);

        if (ls_skip_separator (end) > end)
          return ls_skip_separator (end);
      }
  return NULL;
}

/* Where a home whose parent follows @at starts, or NULL if it is not at the top. */
static const char *
find_home_start (const LsSpotting *self, const char *start, const char *at)
{
  if (!is_mount (start, at))
    return NULL;
  if (is_after_drive (self, start))
    return start - 2;
  /* "file://" keeps its slashes. */
  return ls_spotting_is_after (self, start, ":") && g_str_has_prefix (start, "///") ? start + 2
                                                                                    : start;
}

/* Relative paths and web addresses have folders called "home" and "users" that are nobody's. */
static gboolean
is_on_disk (const LsSpotting *self, const char *start)
{
  return (ls_skip_separator (start) > start || g_str_has_prefix (start, ".."))
         && !ls_spotting_is_after (self, start, "http:")
         && !ls_spotting_is_after (self, start, "https:");
}

void
ls_spot_home (LsSpotting *self, const char *at)
{
  const char *folder = ls_skip_separator (at);
  const char *name = skip_parent (folder);
  gboolean is_root =
      g_str_has_prefix (folder, "root") && skip_word (folder, FALSE) == folder + strlen ("root");
  const char *start;
  const char *home;
  const char *end;

  if (name == NULL && !is_root)
    return;
  start = find_path_start (self, at);
  home = find_home_start (self, start, at);
  if (is_root && home != NULL)
    ls_spotting_add (self, LS_PRIVATE_HOME, home, folder + strlen ("root"));
  if (name == NULL || !is_on_disk (self, start)
      || g_ascii_strncasecmp (name, "All Users", strlen ("All Users")) == 0)
    return;
  end = skip_user (name, g_ascii_tolower (*folder) == 'u' || g_ascii_tolower (*folder) == 'd',
                   folder - at > 1 || folder[-1] != '\\');
  if (end == name || ls_word_is_listed (NO_USERS, name, (gsize) (end - name)))
    return;
  /* Removable disks are mounted under their user's name. */
  if (g_ascii_tolower (*folder) == 'm')
    {
      if (start != at && !ls_spotting_is_after (self, at, "/run"))
        return;
      home = NULL;
    }
  if (home != NULL)
    ls_spotting_add (self, LS_PRIVATE_HOME, home, end);
  if (home != NULL || ls_skip_separator (end) > end)
    ls_spotting_add (self, LS_PRIVATE_USER, name, end);
}

void
ls_spot_tilde (LsSpotting *self, const char *at)
{
  const char *end = ls_skip_host (at + 1);

  if (*end == '/' && g_ascii_islower (at[1])
      && (at == self->text || strchr (" \"'=/", at[-1]) != NULL))
    ls_spotting_add (self, LS_PRIVATE_USER, at + 1, end);
}
