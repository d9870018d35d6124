#include "model/privacy/vocabulary.h"

#include <string.h>

#include "model/store/renderdoc-frames.h"

#define MAX_WORD_BYTES 40
#define MIN_TELLING_BYTES 3

/* Keys are listed without their punctuation. */
static const char USER_KEYS[] =
    " user username login loginname logname owner author startedby createdby recordedby"
    " account accountname sudouser runas ";
static const char HOST_KEYS[] =
    " host hostname hosts hostnames computer computername machinename fqdn servername"
    " userdomain userdnsdomain logonserver masteraddr hostaddress hostip ipaddress nodelist ";
static const char COMMAND_KEYS[] =
    " cmd cmdline command commandline argv arguments commandargs launchcommand exec ";
static const char ENVIRONMENT_KEYS[] =
    " env envp envs environ environment envvars environmentvariables envvariables ";

static const char VARIABLES[] =
    " path home pwd oldpwd shell lang display term tmpdir temp tmp editor pythonpath"
    " classpath appdata localappdata userprofile homepath homedrive xauthority mail mangohud "
    "wineprefix"
    " http_proxy https_proxy no_proxy all_proxy virtual_env ";
static const char VARIABLE_FAMILIES[] =
    " ld dyld xdg lc ssh dbus cuda nvidia nccl hip hsa rocr omp mkl kmp mesa radv vk"
    " dxvk vkd3d proton wine sdl qt gtk gdk wayland conda slurm aws azure hf wandb github ci "
    "pytorch tf java ";
static const char *const SECRET_PARTS[] = { "TOKEN",  "SECRET",     "PASSW", "_KEY",
                                            "APIKEY", "CREDENTIAL", "AUTH" };

static const char NO_NAMES[] =
    " localhost localhost.localdomain 127.0.0.1 0.0.0.0 ::1 true false null none (none) nil"
    " unknown n/a yes no cpu gpu host device ";

static const char ORDINARY_WORDS[] =
    " admin administrator agent alpha amd android api app apple application apps arch archlinux "
    "async audio"
    " backend backup base batch bench benchmark beta bin block bot box browser buffer build "
    "builder cache call"
    " camera chrome chromium client cloud cluster code com common compile compiler compositor "
    "compute computer"
    " config console container context control copy core cpu cuda current daemon data database "
    "debian debug deck"
    " default demo deploy desktop dev develop developer device disk dispatch display doc docker "
    "docs draw driver"
    " edge editor engine event example exec fedora fence file files filter flush frame free "
    "frontend game gamer"
    " games git gpu graph graphics group guest head home host http idle image index info init "
    "input intel item"
    " java job jobs kernel lab laptop launch layer layout lib library link linux list load loader "
    "local lock log"
    " login loop mac machine mail main make manager map mark master math max media memory mesa min "
    "mint mobile"
    " model module monitor name native net network new nobody node null nvidia object office open "
    "operator"
    " output owner page paint parser pass path perf physics pipeline player plt pool present print "
    "process prod"
    " profile profiler program project proxy public python pytorch query queue read release remote "
    "render"
    " renderer root run runner runtime sample sampler scene scheduler script search server service "
    "session shader"
    " share shared shell sleep source src stack stage start state std steam step storage store "
    "stream studio"
    " submit swap sync sys system task temp tensorflow test tester testing tests texture thread "
    "time timer tmp"
    " tool tools torch trace train trainer ubuntu unity unknown unreal update user users usr video "
    "view vulkan"
    " wait web win window windows wine work worker workspace workstation world write www ";

gboolean
ls_word_is_listed (const char *list, const char *word, gsize length)
{
  char needle[MAX_WORD_BYTES + sizeof "  "] = " ";

  if (length == 0 || length > MAX_WORD_BYTES || memchr (word, ' ', length)
      || memchr (word, '\0', length))
    return FALSE;
  for (gsize i = 0; i < length; i++)
    needle[i + 1] = g_ascii_tolower (word[i]);
  needle[length + 1] = ' ';
  return strstr (list, needle) != NULL;
}

static gboolean
has_lower_case (const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (g_ascii_islower (text[i]))
      return TRUE;
  return FALSE;
}

gboolean
ls_key_is_secret (const char *key, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (SECRET_PARTS); i++)
    if (g_strstr_len (key, (gssize) length, SECRET_PARTS[i]) != NULL)
      return TRUE;
  return FALSE;
}

gboolean
ls_key_is_variable (const char *key, gsize length)
{
  const char *underscore = memchr (key, '_', length);

  if (has_lower_case (key, length))
    return underscore != NULL && ls_word_is_listed (VARIABLES, key, length);
  return ls_word_is_listed (VARIABLES, key, length) || ls_key_is_secret (key, length)
         || (underscore != NULL
             && ls_word_is_listed (VARIABLE_FAMILIES, key, (gsize) (underscore - key)));
}

static LsKeyRole
get_role_of_part (const char *key, gsize length)
{
  char word[MAX_WORD_BYTES];
  gsize n_bytes = 0;

  /* An index, as in "argv[1]", is no part of the name. */
  for (gsize i = 0; i < length && key[i] != '[' && n_bytes < sizeof word; i++)
    if (g_ascii_isalnum (key[i]))
      word[n_bytes++] = key[i];
  if (ls_word_is_listed (USER_KEYS, word, n_bytes))
    return LS_KEY_USER;
  if (ls_word_is_listed (HOST_KEYS, word, n_bytes))
    return LS_KEY_HOST;
  if (ls_word_is_listed (COMMAND_KEYS, word, n_bytes))
    return LS_KEY_COMMAND;
  return ls_word_is_listed (ENVIRONMENT_KEYS, word, n_bytes) ? LS_KEY_ENVIRONMENT : LS_KEY_PLAIN;
}

/* "os_user_name" and "remoteHostname", but not "render_frame_host". */
static LsKeyRole
get_role_of_ending (const char *key, gsize length)
{
  static const char *const endings[] = { "username", "user_name", "hostname", "host_name" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (length > strlen (endings[i])
        && g_ascii_strncasecmp (key + length - strlen (endings[i]), endings[i], strlen (endings[i]))
               == 0)
      return endings[i][0] == 'u' ? LS_KEY_USER : LS_KEY_HOST;
  return LS_KEY_PLAIN;
}

LsKeyRole
ls_key_get_role (const char *key, gsize length)
{
  const char *part = key;
  gboolean is_in_environment = FALSE;
  LsKeyRole role = get_role_of_part (key, length);

  if (ls_word_is_listed (" " LS_RENDERDOC_KEY_FILE " " LS_RENDERDOC_KEY_PICTURE " ", key, length))
    return LS_KEY_DROPPED;
  /* Some importers flatten nested keys into "env.PATH". */
  for (const char *dot; role == LS_KEY_PLAIN && (dot = memchr (part, '.', length)) != NULL;)
    {
      is_in_environment |= get_role_of_part (part, (gsize) (dot - part)) == LS_KEY_ENVIRONMENT;
      length -= (gsize) (dot + 1 - part);
      part = dot + 1;
      if (memchr (part, '.', length) == NULL)
        role = get_role_of_part (part, length);
    }
  if (role == LS_KEY_PLAIN)
    role = get_role_of_ending (part, length);
  if (role == LS_KEY_USER || role == LS_KEY_HOST)
    return role;
  return is_in_environment || ls_key_is_variable (part, length) ? LS_KEY_VARIABLE : role;
}

static gboolean
is_number (const char *word, gsize length)
{
  guint n_dots = 0;

  if (length > 2 && word[0] == '0' && word[1] == 'x')
    return TRUE;
  for (gsize i = 0; i < length; i++)
    if (word[i] == '.')
      n_dots++;
    else if (!g_ascii_isdigit (word[i]) && word[i] != '-')
      return FALSE;
  /* More are an address. */
  return n_dots <= 1;
}

gboolean
ls_word_is_ordinary (const char *word, gsize length)
{
  return length < MIN_TELLING_BYTES || is_number (word, length)
         || ls_word_is_listed (ORDINARY_WORDS, word, length);
}

gboolean
ls_word_can_be_name (const char *word, gsize length)
{
  return length > 0 && word[0] != '<' && !is_number (word, length)
         && !ls_word_is_listed (NO_NAMES, word, length);
}
