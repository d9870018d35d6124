test_environment = environment({
  'CLI': cli.full_path(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_SLICE': 'always-malloc',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'resources',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})
test_options = {'env': test_environment, 'protocol': 'tap', 'timeout': 600}

support = static_library(
  'support',
  'awkward-names.c',
  'awkward-shapes.c',
  'frame-makers.c',
  'glib-order.c',
  'gpu-scene.c',
  'measuring.c',
  'plain-profile.c',
  'rule-checks.c',
  'sched-writer.c',
  'support.c',
  'trace-generator.c',
  dependencies: model,
)
packers = [dependency('libzstd'), dependency('zlib')]

foreach name, dependencies : {
  'anonymizer': model,
  'awkward-names': model,
  'awkward-shapes': model,
  'base': [model, dependency('json-glib-1.0', include_type: 'system')],
  'call-kinds': model,
  'changing-files': model,
  'chrome': model,
  'cli': model,
  'compare': model,
  'counter-notes': model,
  'demo': model,
  'driver-rules': model,
  'drivers': model,
  'emphasis': paint,
  'etl': model,
  'event-tables': model,
  'experiments': model,
  'fast-paths': model,
  'filter': model,
  'foreign': model,
  'frame-logs': model,
  'frames': model,
  'ftrace-text': model,
  'gpu-report': model,
  'gpu-rules': model,
  'input': [model, dependency('libarchive')],
  'kernel': model,
  'landmarks': model,
  'lane-matching': model,
  'lane-pairs': paint,
  'layout': paint,
  'limits': model,
  'machine': model,
  'matches': model,
  'memory': model,
  'merge': model,
  'module-notes': model,
  'modules': model,
  'named-paths': model,
  'native': [model, xxhash],
  'note-tags': paint,
  'notes': model,
  'notices': model,
  'nsys': [model, dependency('sqlite3')],
  'paint': paint,
  'pair-tables': model,
  'perf-data': [model, packers],
  'perfetto': [model, packers],
  'picture': paint,
  'post': model,
  'profile': model,
  'queries': model,
  'relay': model,
  'saving': model,
  'source-lines': model,
  'source-text': model,
  'stepping': paint,
  'summary': model,
  'symbols': model,
  'system': model,
  'tables': model,
  'text-profiles': model,
  'threads': model,
  'trace-cmd': [model, packers, declare_dependency(sources: 'dat-writer.c')],
  'tree-difference': paint,
  'wait-rules': model,
  'waits': model,
}
  program = executable('test-' + name, 'test-' + name + '.c', link_with: support, dependencies: dependencies)
  test(name, program, depends: cli, kwargs: test_options)
endforeach

driver = static_library(
  'driver',
  'window-driver.c',
  dependencies: [app, dependency('gtk4-x11', include_type: 'system')],
)
with_display = find_program('with-display')
window_tests = [
  'window',
  'window-about',
  'window-changing-files',
  'window-compare',
  'window-drivers',
  'window-filter',
  'window-flame-difference',
  'window-frames',
  'window-gpu',
  'window-interrupt',
  'window-memory',
  'window-monkey',
  'window-names',
  'window-notes',
  'window-notices',
  'window-pair-plots',
  'window-panes',
  'window-post',
  'window-renderdoc',
  'window-rest',
  'window-save-selection',
  'window-share',
  'window-source',
  'window-summary',
  'window-tables',
  'window-timeline',
  'window-waits',
]
window_tests += has_recorder ? ['window-experiments', 'window-record'] : ['window-without-recorder']
window_programs = {}
foreach name : window_tests
  program = executable('test-' + name, 'test-' + name + '.c', link_with: [driver, support], dependencies: app)
  window_programs += {name: program}
  test(name, with_display, args: [program, '-p', '/window'], depends: schemas, suite: 'window', kwargs: test_options)
endforeach
test(
  'scale-2',
  with_display,
  args: ['env', 'GDK_SCALE=2', window_programs['window-timeline'], '-p', '/scale-2'],
  depends: schemas,
  suite: 'window',
  kwargs: test_options,
)
# Apart, because GTK's own file dialog leaks.
test(
  'file-dialogs',
  with_display,
  args: ['env', 'ASAN_OPTIONS=detect_leaks=0', window_programs['window'], '-p', '/file-dialogs'],
  depends: schemas,
  suite: 'window',
  kwargs: test_options,
)

if has_recorder
  subdir('record')
  subdir('fuzz')
endif

test(
  'locales',
  executable('test-locales', 'test-locales.c', link_with: support, dependencies: paint),
  args: has_recorder ? [] : ['-s', '/locales/recording'],
  depends: [cli, translations[0]],
  kwargs: test_options,
)

test('project', find_program('check-project'), args: meson.project_build_root(), kwargs: test_options)
installed_folders = [get_option('prefix')]
foreach name : ['bindir', 'datadir', 'mandir', 'localedir']
  installed_folders += get_option('prefix') / get_option(name)
endforeach
installed_folders += has_recorder ? [get_option('prefix') / injection_folder] : []
test(
  'installation',
  find_program('check-installation'),
  args: [meson.project_build_root(), installed_folders],
  depends: [descriptions, man_pages, translations[0], has_recorder ? [gl_libraries, vulkan_layers, renderdoc_guard] : []],
  kwargs: test_options,
)
test('corpus', find_program('check-corpus'), args: cli, kwargs: test_options)
test('manual', find_program('check-manual.py'), args: cli, kwargs: test_options)

executable('run-benchmark', 'benchmark.c', 'benchmark-view.c', link_with: support, dependencies: paint)
executable('run-window-benchmark', 'benchmark-window.c', link_with: [driver, support], dependencies: app)
executable('run-shape-benchmark', 'benchmark-shapes.c', link_with: support, dependencies: model)
executable(
  'run-format-benchmark',
  ['benchmark-calls.c', 'benchmark-formats.c', 'benchmark-inputs.c', 'dat-writer.c'],
  link_with: support,
  dependencies: [model, packers],
)
