subdir('inject')
subdir('vulkan')
subdir('gl')

record_library = static_library(
  'record',
  files(
    'collector.c',
    'conversion.c',
    'family.c',
    'flight.c',
    'gl-watcher.c',
    'journal.c',
    'launcher.c',
    'machine.c',
    'past.c',
    'proc-files.c',
    'recorder.c',
    'ring-reader.c',
    'ring-watcher.c',
    'session.c',
    'vulkan-watcher.c',
  ),
  dependencies: [model, dependency('libzstd')],
)
record = declare_dependency(link_with: record_library, dependencies: model)
