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
    'system/device-watcher.c',
    'system/devices.c',
    'system/drm-usage.c',
    'system/map-making.c',
    'system/memory-watcher.c',
    'system/readings.c',
    'system/sensors.c',
    'system/smaps.c',
    'vulkan-watcher.c',
  ),
  dependencies: [model, dependency('libzstd')],
)
record = declare_dependency(link_with: record_library, dependencies: model)
