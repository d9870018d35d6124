#include <string.h>

#include "model/base/json-scan.h"
#include "model/saving/saving.h"
#include "tests/support.h"

static const struct Case
{
  const char *path, *key, *text, *expected;
} cases[] = {
  { "/homes/linux", NULL, "/home/ada/src/x.c by Ada", "~/src/x.c by <user1>" },
  { "/homes/two", NULL, "/home/ada/x /home/bob/x /Users/ada/x", "~/x ~2/x ~3/x" },
  { "/homes/windows", NULL, "d:\\USERS\\Ada Lovelace\\a.exe, Lovelace", "~\\a.exe, <user1>" },
  { "/homes/lower-case-words", NULL, "C:/Users/ada de king/a.exe", "~/a.exe" },
  { "/homes/at-the-end", NULL, "cd /home/ada && make a/b in /home/ada.", "cd ~ && make a/b in ~." },
  { "/homes/escaped", NULL, "C:\\\\Users\\\\Ren\\u00e9\\\\a \\/home\\/bob\\/b", "~\\\\a ~2\\/b" },
  { "/homes/letters", NULL, "/home/Åsa/x ÅSA /home/山田/y 山田の", "~/x <user1> ~2/y <user2>の" },
  { "/homes/root", NULL, "/root/.cache root /usr/root/x /rooted src/root/a",
    "~/.cache root ~2/x /rooted src/root/a" },
  { "/homes/wsl", NULL, "/mnt/c/Users/ada/x \\\\wsl$\\Ubuntu\\home\\bob\\y", "~/x ~2\\y" },
  { "/homes/device", NULL, "\\Device\\HarddiskVolume3\\Users\\ada\\x \\\\?\\C:\\Users\\bob\\y",
    "~\\x \\\\?\\~2\\y" },
  { "/homes/url", NULL, "file:///Users/ada/x ?f=%2Fhome%2Fbob%2Fy", "file://~/x ?f=~2%2Fy" },
  { "/homes/deeper", NULL, "-I/home/ada/inc /nfs/home/bob/y /media/eve/disk ~joe/z",
    "-I~/inc /nfs/home/<user2>/y /media/<user3>/disk ~<user4>/z" },
  { "/homes/nobody's", NULL,
    "src/home/view/a.c https://a.org/users/list/1 C:\\Users\\Public\\x ~Widget", NULL },
  { "/words/ordinary", NULL, "/home/test/a test_main test /home/main/b main",
    "~/a test_main test ~2/b main" },
  { "/words/edges", NULL, "/home/ada/ ada_thread adapter nevada Ada-2",
    "~/ <user1>_thread adapter nevada <user1>-2" },
  { "/hosts/login", NULL, "ada@devbox:~$ ping devbox", "<user1>@<host1>:~$ ping <host1>" },
  { "/hosts/mail", NULL, "root@big.example.org big", "<user1>@<host1> <host1>" },
  { "/hosts/password", NULL, "pg://ada:hunter2@db7/x", "pg://<user1>:<value1>@<host1>/x" },
  { "/hosts/symbols", NULL,
    "memcpy@plt f@GLIBC_2.2 hal@2.1-service getty@tty1.service ?f@ns@@YAXZ Obj@1f00 "
    "a.b.c@service-x face@1.0-a.example",
    NULL },
  { "/hosts/unc", NULL, "\\\\filer\\share \\\\\\\\nas7\\\\x C:\\\\dir\\\\y",
    "\\\\<host1>\\share \\\\\\\\<host2>\\\\x C:\\\\dir\\\\y" },
  { "/hosts/uname", NULL, "Linux devbox 4.11.0-rc4+ x86_64, Linux Mint 21.2",
    "Linux <host1> 4.11.0-rc4+ x86_64, Linux Mint 21.2" },
  { "/hosts/key", "Host", "test", "<host1>" },
  { "/hosts/localhost", "host_name", "localhost", NULL },
  { "/hosts/options", NULL, "--host devbox --user=ada", "--host <host1> --user=<user1>" },
  { "/values/command", "Command", "N=1 http_proxy=p API_TOKEN='a b' ./game --size=3 if=x",
    "N=<value1> http_proxy=<value2> API_TOKEN=<value3> ./game --size=3 if=x" },
  { "/values/block", "env", "A=one two\nb=3;c=4", "A=<value1>\nb=<value2>;c=<value3>" },
  { "/values/name", NULL, "gemm BLOCK_M=64 n=3 a==b CUDA_VISIBLE_DEVICES=0 FOO=bar",
    "gemm BLOCK_M=64 n=3 a==b CUDA_VISIBLE_DEVICES=<value1> FOO=<value2>" },
  { "/values/teach", NULL, "HOME=/home/ada MY_TOKEN=0123abcd99 ada 0123abcd99",
    "HOME=<value1> MY_TOKEN=<value2> <user1> <value2>" },
  { "/json/keys", NULL,
    "{\"host_name\": \"devbox\", \"\\/home\\/ada\": [1, \"\\u0061da\\n\"], \"n\": nan}",
    "{\"host_name\": \"<host1>\", \"~\": [1, \"<user1>\\u000a\"], \"n\": nan}" },
  { "/json/environment", NULL,
    "{\"env\":{\"a\":7,\"b\":\"x\"},\"n\":7,\"environ\":[\"k=v w\"],\"render_frame_host\":\"abc\"}",
    "{\"env\":{\"a\":\"<value1>\",\"b\":\"<value2>\"},\"n\":7,\"environ\":[\"k=<value3>\"],"
    "\"render_frame_host\":\"abc\"}" },
  { "/json/inside-json", NULL, "{\"a\":\"{\\\"user\\\":\\\"ada\\\"}\"}",
    "{\"a\":\"{\\\"user\\\":\\\"<user1>\\\"}\"}" },
};

static void
test_case (gconstpointer data)
{
  const struct Case *c = data;
  g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();
  g_autoptr (LsAnonymizer) second = ls_anonymizer_new ();
  g_autofree char *text = ls_anonymizer_dup_value (anonymizer, c->key, c->text);
  g_autofree char *again = ls_anonymizer_dup_value (second, c->key, text);
  g_autofree char *report = ls_anonymizer_dup_report (anonymizer);

  g_assert_cmpstr (text, ==, c->expected ? c->expected : c->text);
  g_assert_cmpint (report != NULL, ==, c->expected != NULL);
  g_assert_cmpstr (again, ==, text);
}

/* Any mix of the pieces that the rules turn on, as the key and the value of an argument. */
static void
test_stays_json (void)
{
  static const char *const pieces[] = {
    "/", "\\\\", "home", "Users", "root", "C:",      "ada",   "Ö", "\xff", " ",
    "@", "=",    "~",    "PATH",  "\\\"", "\\u0000", "%2F",   ".", "://",  ":",
    "{", "[",    "'",    "host",  "env",  "Linux",   "1.2.3", "--"
  };
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();

  for (int round = 0; round < 20000; round++)
    {
      g_autoptr (GString) json = g_string_new ("{\"");
      g_autoptr (GString) out = g_string_new (NULL);
      LsJsonScanner scanner;
      LsJsonValue value;
      gsize length;

      for (int i = g_rand_int_range (dice, 0, 3); i < 14; i++)
        g_string_append (json, i == 3 ? "\":\""
                                      : pieces[g_rand_int_range (dice, 0, G_N_ELEMENTS (pieces))]);
      length = g_string_append (json, "\"}")->len;
      g_string_append_len (json, (char[LS_JSON_PADDING]){ 0 }, LS_JSON_PADDING);
      ls_anonymizer_append_json (anonymizer, json->str, length, out);
      length = out->len;
      g_string_append_len (out, (char[LS_JSON_PADDING]){ 0 }, LS_JSON_PADDING);
      scanner = (LsJsonScanner){ out->str, out->str + length };
      g_assert_true (ls_json_scan_value (&scanner, &value));
      g_assert_cmpuint (value.length, ==, length);
    }
}

static const char TRACE[] =
    "{'metadata':{'hostname':'devbox','by':'grace'},'traceEvents':["
    "{'ph':'M','name':'process_name','pid':1,'args':{'name':'grace-game'}},"
    "{'ph':'M','name':'thread_name','pid':1,'tid':1,'args':{'name':'to DEVBOX'}},"
    "{'ph':'X','name':'for "
    "grace','cat':'grace','pid':1,'tid':1,'ts':0,'dur':5,'args':{'grace':'devbox'}},"
    "{'ph':'X','name':'for Grace','pid':1,'tid':1,'ts':5,'dur':5},"
    "{'ph':'X','name':'bad grace','pid':1,'tid':1,'ts':'x'},"
    "{'ph':'X','name':'outside','pid':1,'tid':1,'ts':20,'dur':5,'args':{'file':'/home/grace/a'}}]}";

static void
test_capture (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();
  g_autoptr (GPtrArray) notes = ls_notes_new ();
  g_autoptr (GVariant) view =
      g_variant_ref_sink (g_variant_new_parsed ("{'own-modules': <['grace.so']>}"));
  LsSaveOptions options = { ls_scope_of_range (capture, (LsRange){ 0, 10000 }), LS_SAVE_CHROME_JSON,
                            notes, view, anonymizer };
  g_autofree char *path = ls_test_path ("out.json");
  g_autoptr (LsCapture) excerpt = NULL;
  g_autofree char *text = NULL;
  g_autofree char *lowered = NULL;
  g_autofree char *view_text = NULL;
  g_autofree char *details = NULL;

  ls_notes_add (notes, &(LsNote){ .text = "ask grace" });
  g_assert_true (ls_save (&options, path, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lowered = g_ascii_strdown (text, -1);
  g_assert_null (strstr (lowered, "grace"));
  g_assert_null (strstr (lowered, "devbox"));
  g_assert_null (strstr (lowered, "outside"));
  g_assert_nonnull (strstr (text, "ask <user1>"));
  details = ls_anonymizer_dup_details (anonymizer);
  g_assert_nonnull (strstr (details, "devbox"));
  excerpt = ls_save_prepare (&options, NULL);
  g_assert_cmpstr (ls_capture_get_name (excerpt, 1), !=, ls_capture_get_name (excerpt, 2));
  view_text = g_variant_print (excerpt->view, FALSE);
  g_assert_nonnull (strstr (view_text, "<user1>.so"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/json/any", test_stays_json);
  g_test_add_func ("/capture", test_capture);
  return g_test_run ();
}
