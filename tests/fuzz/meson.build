targets = static_library(
  'fuzz-targets',
  'loose-native.c',
  'mutation.c',
  'reading.c',
  'ring-target.c',
  'targets.c',
  dependencies: [record, packers, xxhash],
)
test(
  'fuzz',
  executable('test-fuzz', 'test-fuzz.c', link_with: [targets, support], dependencies: model),
  kwargs: test_options,
)

# Compiled with any compiler, so that they never fall behind; only linking needs libFuzzer.
fuzzer_main = static_library('fuzzer-main', 'fuzzer.c', dependencies: model)
seed_dump = static_library('seed-dump', 'seed-dump.c', dependencies: model)

if get_option('fuzzing')
  executable(
    'fuzzer',
    link_whole: fuzzer_main,
    link_with: targets,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=ls_worker_push,--wrap=g_get_num_processors'],
    dependencies: model,
  )

  dumpers = []
  foreach name, sources : {
    'chrome': files('../test-chrome.c'),
    'draws': files('../record/draws/scene.c', '../record/draws/test-draws.c'),
    'etl': files('../test-etl.c'),
    'filter': files('../test-filter.c'),
    'foreign': files('../test-foreign.c'),
    'frame-logs': files('../test-frame-logs.c'),
    'ftrace-text': files('../test-ftrace-text.c'),
    'fuzz': files('test-fuzz.c'),
    'input': files('../test-input.c'),
    'gpu-replay': files('../record/vulkan/test-gpu-replay.c'),
    'journal': files('../record/core/test-journal.c'),
    'nsys': files('../test-nsys.c'),
    'perf-data': files('../test-perf-data.c'),
    'perfetto': files('../test-perfetto.c'),
    'text-profiles': files('../test-text-profiles.c'),
    'thread-replay': files('../record/cpu/checks.c', '../record/cpu/test-replay.c'),
    'trace-cmd': files('../dat-writer.c', '../test-trace-cmd.c'),
  }
    dumpers += executable(
      'dump-' + name,
      sources,
      link_whole: seed_dump,
      link_with: [support, targets],
      link_args: '-Wl,--wrap=ls_load_bytes,--wrap=ls_load_path,--wrap=ls_filter_parse',
      dependencies: [recording, packers, dependency('libarchive'), dependency('sqlite3')],
      build_by_default: false,
    )
  endforeach
  alias_target('seed-dumpers', dumpers)
endif
