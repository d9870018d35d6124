/* lanescope-cli as scripts see it. Each case is a shell command with $CLI and $GAME set. */
#include <string.h>

#include "tests/support.h"

static const struct Case
{
  const char *path;
  const char *command;
  int status;
  const char *out;
  const char *err; /* a part of the one line expected; NULL for silence */
} cases[] = {
  { "/cli/info",
    "$CLI info $GAME --json | jq -c '[.format, .duration_ns, .gpu_time_ns, .counts.slices, "
    ".counts.gpu_linked, .counts.api_calls, .counts.async_slices, .counts.counter_points, "
    ".system.gpus, .problems]'",
    0, "[\"chrome-json\",1000000,300000,6,1,1,1,2,[{\"name\":\"Test GPU\",\"used\":true}],[]]\n" },
  { "/cli/info-lanes",
    "$CLI info $GAME --json | jq -r '.lanes[] | [.kind, .group, .name] | join(\"|\")'", 0,
    "gpu|GPU 0 · Test GPU|Stream 7\nthread|game (5)|Main\napi|game (5)|Main · Vulkan "
    "calls\nasync|game (5)|io\ncounter|game (5)|Heap\n" },
  { "/cli/info-range", "$CLI info $GAME --csv --range 0.7ms: | head -4", 0,
    "key,value\nduration_ns,300000\ngpu_time_ns,200000\nslices,2\n" },
  { "/cli/info-text", "$CLI info $GAME | grep -c -e 'GPU time  *300.0 µs' -e 'Vulkan calls'", 0,
    "2\n" },
  { "/cli/not-measured",
    "echo '[{\"ph\":\"B\",\"ts\":1}]' >t; $CLI info t --json 2>e | jq .gpu_time_ns; $CLI events t "
    "--json | jq '.rows[0].duration_ns'",
    0, "null\nnull\n", "t: warning: 1 slice never ends" },
  { "/cli/events",
    "$CLI events $GAME --json --range 200us:260us | jq -c '.rows[] | [.lane, .name, .start_ns, "
    ".duration_ns, .depth]'",
    0,
    "[\"Main\",\"Frame\",0,1000000,0]\n[\"io\",\"Load\",100000,600000,0]\n[\"Main\",\"Render "
    "<b>&\",200000,200000,1]\n[\"Main · Vulkan calls\",\"vkQueueSubmit\",250000,50000,0]\n" },
  { "/cli/hotspots", "$CLI hotspots $GAME --csv --limit 2", 0,
    "self_ns,total_ns,count,name\n600000,1000000,1,Frame\n200000,200000,2,Physics\n" },
  { "/cli/hotspots-api", "$CLI hotspots $GAME --source api --markdown --range 0:275us | tail -1", 0,
    "| 25.00 µs | 25.00 µs | 1 | vkQueueSubmit |\n" },
  { "/cli/hotspots-options",
    "$CLI hotspots $GAME --source gpu --stacks mine --stats --filter shadows --csv | tail -1 | cut "
    "-d, -f3,8",
    0, "1,Render <b>&\n" },
  { "/cli/hotspots-groups", "$CLI hotspots $GAME --source api --group module --csv | cut -d, -f4",
    0, "name\nVulkan\n" },
  { "/cli/summary", "$CLI summary $GAME --json | grep -c '\"verdict\"\\|\"questions\"'", 0, "2\n" },
  { "/cli/summary-text", "$CLI summary $GAME --slice Physics | grep 'Elapsed'", 0,
    "   Elapsed: 1.00 ms\n" },
  { "/cli/post/markups",
    "for o in --no-anonymize --markdown --bbcode; do $CLI summary $GAME --range 0:500us --filter ' "
    "phys ' $o | grep Filter; done",
    0, "Filter: “phys”\n- **Filter:** `phys`\n[b]Filter:[/b] “phys”\n" },
  { "/cli/post/anonymize",
    "sed 's,Physics,/home/jdoe42/sim.py,' $GAME >b; $CLI summary b --anonymize | grep -c jdoe42; "
    "$CLI summary b --no-anonymize | grep -c jdoe42; $CLI summary b --json >o",
    0, "0\n1\n", "jdoe42" },
  { "/cli/post/compare-anonymize",
    "sed 's,Physics,/home/jdoe42/sim.py,' $GAME >b; $CLI compare $GAME b --bbcode | grep -c "
    "jdoe42; "
    "$CLI compare $GAME b --csv | grep -c jdoe42",
    0, "0\n1\n", "jdoe42" },
  { "/cli/post/limit",
    "seq 30 | sed 's/.*/f&x &/' >a; echo 'f1x 1' >b; $CLI compare a b | grep -c ' gone '; for n in "
    "3 0; do "
    "$CLI compare a b --markdown --limit $n | grep -c ' gone '; done",
    0, "10\n3\n29\n" },
  { "/cli/usage/bbcode", "$CLI summary $GAME --bbcode --markdown", 2, "", "Choose one" },
  { "/cli/usage/anonymous-json", "$CLI compare $GAME $GAME --json --anonymize", 2, "",
    "not anonymized" },
  { "/cli/findings",
    "head -c 700 $GAME | $CLI findings - --csv 2>/dev/null | cut -d, -f1 | tail -1", 0,
    "events-lost\n" },
  { "/cli/usage/frame-slice", "$CLI findings $GAME --slice Nothing", 2, "", "Nothing" },
  { "/cli/tree", "$CLI tree $GAME --source gpu --filter shadows --csv | cut -d, -f4,5", 0,
    "depth,name\n0,Frame\n1,Render <b>&\n2,vkQueueSubmit\n3,Shadows\n" },
  { "/cli/hotspots-gpu", "$CLI hotspots --source=gpu $GAME", 0,
    "    Self     Total  Count  Name\n300.0 µs  300.0 µs      1  Shadows\n" },
  { "/cli/filter/info",
    "$CLI info $GAME --json --filter 'lane:gpu or physics' | jq -c '[.gpu_time_ns, .counts.slices, "
    ".counts.gpu_linked, .counts.api_calls, .counts.counter_points]'",
    0, "[300000,3,1,0,0]\n" },
  { "/cli/filter/events",
    "LC_ALL=C $CLI events $GAME --json --filter '-frame dur>=200µs' | jq -c '[.rows[].name]'", 0,
    "[\"Load\",\"Render <b>&\",\"Shadows\"]\n" },
  { "/cli/frames/slice",
    "$CLI frames $GAME --slice Load --each --json | jq -c '[.streams[0].source, "
    ".rows[0].frame_ns]'",
    0, "[\"slices\",600000]\n" },
  { "/cli/frames/explain",
    "$CLI frames $GAME --explain 1 --json | jq -c '[.number, .cause]'; for o in --explain=2 "
    "--slice=no --stream=no; do $CLI frames $GAME $o 2>/dev/null; echo $?; done",
    0, "[1,null]\n2\n2\n2\n" },
  { "/cli/filter/frames",
    "printf "
    "'Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents\\na,1,0x1,1.00,10\\na,"
    "1,0x1,1.03,30\\na,1,0x1,1.04,10\\n' >f; $CLI frames f --json --filter 'dur>20ms' | jq -c "
    "'.streams[] | [.frames, .mean_ms]'",
    0, "[1,30]\n" },
  { "/cli/filter/render",
    "$CLI render $GAME -o a.png && $CLI render $GAME -o b.png --filter physics && ! cmp -s a.png "
    "b.png",
    0, "" },
  { "/cli/filter/convert",
    "$CLI convert $GAME --filter '-render' --range 100us:900us -o g.lanes && $CLI info g.lanes "
    "--json | jq -c '[.duration_ns, .counts.gpu_linked]' && $CLI hotspots g.lanes --csv | grep "
    "Frame",
    0, "[800000,1]\n650000,800000,1,Frame\n" },
  { "/cli/filter/nothing-left", "$CLI convert $GAME --filter nothing -o g.lanes", 1, "",
    "No event is left" },
  { "/cli/filter/error", "$CLI events $GAME --filter 'é (a'", 2, "", "column 3" },
  { "/cli/standard-input", "gzip <$GAME | $CLI info - --json | jq .counts.slices", 0, "6\n" },
  { "/cli/named-pipe", "mkfifo p; cat $GAME >p & $CLI info p --json | jq .counts.slices", 0,
    "6\n" },
  { "/cli/convert",
    "$CLI convert $GAME -o g.lanes && mv g.lanes g && $CLI events g --csv >a && gzip <g | $CLI "
    "events - --csv | cmp - a && $CLI events $GAME --csv | cmp - a",
    0, "" },
  { "/cli/merge",
    "$CLI convert $GAME $GAME $GAME --offset -1ms --offset 2ms -o g.lanes && $CLI info g.lanes "
    "--json | jq -c '[.duration_ns, .counts.gpu_linked]'",
    0, "[4000000,3]\n" },
  { "/cli/render",
    "$CLI render $GAME -o g.png --size 640x300 --theme dark --range 0:1ms && od -An -tu1 -j16 -N8 "
    "g.png | tr -s ' '",
    0, " 0 0 2 128 0 0 1 44\n" },
  { "/cli/render-choices",
    "for o in --size=forum --scale=2 --pane=hotspots --pane=flame-graph --lanes=main; do $CLI "
    "render $GAME -o g.svg $o && cksum g.svg; done | sort -u | wc -l; head -c 5 g.svg",
    0, "5\n<?xml" },
  { "/cli/render-no-such-pane", "$CLI render $GAME -o g.png --pane differences", 2, "",
    "hotspots" },
  { "/cli/render-too-large", "$CLI render $GAME -o g.png --size 9000x900 --scale 2", 2, "",
    "8192" },
  { "/cli/render-pair",
    "$CLI render $GAME $GAME -o g.png --size 640x400 && od -An -tu1 -j16 -N8 g.png | tr -s ' '", 0,
    " 0 0 2 128 0 0 1 144\n" },
  { "/cli/render-pair-options",
    "for o in --theme=light --theme=dark --offset=200us --offset=-200us --range=0:300us "
    "--filter=physics; do $CLI render $GAME $GAME -o g.png $o && cksum g.png; done | sort -u | wc "
    "-l",
    0, "6\n" },
  { "/cli/render-pair-beyond-first", "$CLI render $GAME $GAME -o g.png --offset 1s --range 1s:2s",
    0, "" },
  { "/cli/render-pair-low", "$CLI render $GAME $GAME -o g.png --size 640x200", 2, "",
    "from 200x300" },
  { "/cli/render-pair-missing", "$CLI render $GAME nowhere -o g.png", 1, "",
    "nowhere: Cannot open" },
  { "/cli/render-offset-alone", "$CLI render $GAME -o g.png --offset 1ms", 2, "",
    "further capture" },
  { "/cli/render-range",
    "$CLI render $GAME -o a.png && $CLI render $GAME -o b.png --range 0:300us && ! cmp -s a.png "
    "b.png",
    0, "" },
  { "/cli/cut", "head -n 6 $GAME | $CLI info - --json | jq .counts.slices", 0, "2\n",
    "-: warning: The file is cut short. See line 7, byte 377." },
  { "/cli/missing", "$CLI info nowhere", 1, "", "nowhere: Cannot open the file: No such file" },
  { "/cli/empty", ": >t; $CLI info t", 1, "", "t: The file is empty." },
  { "/cli/unknown", "echo hello >t; $CLI info t", 1, "", "t: The file is in no format" },
  { "/cli/folder", "$CLI info .", 1, "", ".: This is a folder." },
  { "/cli/convert-lanes",
    "$CLI convert $GAME --lanes gpu -o g.json && $CLI info g.json --json | jq -c '[.format, "
    "([.lanes[].kind] | unique)]'",
    0, "[\"chrome-json\",[\"gpu\"]]\n" },
  { "/cli/convert-no-such-lane", "$CLI convert $GAME --lanes gpu --lanes nobody -o g.json", 2, "",
    "nobody" },
  { "/cli/convert-anonymize",
    "sed 's,Physics,/home/grace/x,' $GAME >in.json; $CLI convert in.json --anonymize -o g.json "
    "2>e; grep -c grace g.json; grep -c grace e",
    0, "0\n2\n" },
  { "/cli/convert-keeps-native-input",
    "$CLI convert $GAME -o g.lanes; cp g.lanes h; $CLI convert g.lanes --range :5us -o ./g.lanes; "
    "s=$?; cmp g.lanes h; exit $s",
    2, "", "replace" },
  { "/cli/convert-json-full-disk",
    "(ulimit -f 1; $CLI convert $GAME -o g.json); s=$?; ls -A; exit $s", 1, "", "g.json" },
  { "/cli/unwritable", "$CLI convert $GAME -o no/g.lanes", 1, "",
    "no/g.lanes: Cannot write the file" },
  { "/cli/full-disk", "$CLI events $GAME >/dev/full", 1, "", "Cannot write the report" },
  { "/cli/onto-input",
    "cp $GAME g.lanes; $CLI convert g.lanes -o g.lanes; s=$?; cmp g.lanes $GAME; exit $s", 2, "",
    "would replace the capture" },
  { "/cli/usage/command", "$CLI nonsense", 2, "", "no command" },
  { "/cli/waits",
    "printf 'a-2 [0] %s.0: sched_switch: prev_comm=a prev_pid=%s prev_prio=1 prev_state=S ==> "
    "next_comm=a next_pid=%s next_prio=1\\n' 1 2 0 3 0 2 >t; $CLI waits t --json | jq -c "
    "'[(.rows[0] | .call, .stack, .wait_ns, .idle), .threads[0].blocked_ns, .source]'",
    0, "[null,[],2000000000,false,2000000000,\"scheduler\"]\n" },
  { "/cli/waits-not-measured",
    "$CLI waits $GAME --json 2>e | jq -c '[.rows, .source]'; grep -c 'not measured' e", 0,
    "[[],null]\n1\n" },
  { "/cli/compare/json",
    "sed 's/\"dur\": *1000/\"dur\":1500/' $GAME >b; $CLI compare $GAME b --json | jq -c "
    "'[.verdict, .per, .frames.delta_ms, (.rows[0] | .name, .a_ns, .b_ns, .delta_ns)]'",
    0, "[\"slower\",\"frame\",0.5,\"Frame\",600000,1100000,500000]\n" },
  { "/cli/compare/fail-over",
    "sed 's/\"dur\": *1000/\"dur\":1500/' $GAME >b; for p in 40 60; do $CLI compare $GAME b "
    "--fail-over $p >o; echo $?; done; $CLI compare b $GAME --fail-over 0 >o",
    0, "3\n0\n" },
  { "/cli/compare/formats",
    "$CLI compare $GAME $GAME --csv | grep -c '^Render <b>&,'; $CLI compare $GAME $GAME --markdown "
    "| grep -cF '`Render <b>&`'; $CLI compare $GAME $GAME | head -1",
    0, "1\n1\nNo clear difference in frame time.\n" },
  { "/cli/compare/absent",
    "echo 'main;draw 3' >b; $CLI compare $GAME b --source gpu --json | jq -c '.rows[0] | [.a_ns, "
    ".b_ns, .delta_ns]'",
    0, "[300000,null,null]\n", "B has no GPU jobs" },
  { "/cli/usage/compare-one", "$CLI compare $GAME", 2, "", "Name two captures" },
  { "/cli/usage/no-file", "$CLI info", 2, "", "Name one capture" },
  { "/cli/usage/option", "$CLI info $GAME --nonsense", 2, "", "--nonsense" },
  { "/cli/usage/range", "$CLI events $GAME --range 1:2", 2, "", "is not a time" },
  { "/cli/usage/late-range", "$CLI events $GAME --range 1s:2s", 2, "", "after the capture" },
  { "/cli/usage/source", "$CLI hotspots $GAME --source fan", 2, "", "cpu, api, gpu, samples" },
  { "/cli/usage/formats", "$CLI info $GAME --json --csv", 2, "", "Choose one" },
  { "/cli/usage/size", "$CLI render $GAME -o g.png --size 99999x9", 2, "", "--size" },
};

/* A copy, since anonymizing would report the home folder that the checkout may lie in. */
static void
provide_game (void)
{
  g_autofree char *original = g_test_build_filename (G_TEST_DIST, "data", "small-game.json", NULL);
  g_autofree char *copy = ls_test_path ("../small-game.json");
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (original, &text, NULL, NULL));
  g_assert_true (g_file_set_contents (copy, text, -1, NULL));
  g_setenv ("GAME", copy, TRUE);
}

static void
test_case (gconstpointer data)
{
  const struct Case *expected = data;
  g_autofree char *folder = ls_test_path ("");
  g_autofree char *script = g_strconcat ("cd \"$0\" || exit; IFS=; ", expected->command, NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status;

  provide_game ();
  status = ls_test_run ((const char *[]){ "sh", "-c", script, folder, NULL }, &out, &err);
  g_test_message ("%s", err);
  g_assert_cmpstr (out, ==, expected->out);
  g_assert_cmpint (status, ==, expected->status);
  if (expected->err == NULL)
    g_assert_cmpstr (err, ==, "");
  else
    {
      g_assert_nonnull (strstr (err, expected->err));
      g_assert_cmpstr (strchr (err, '\n'), ==, "\n");
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  return g_test_run ();
}
