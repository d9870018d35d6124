# What the window needs to talk to a recorder.
protocol_sources = files('frame-ranges.c', 'live-reading.c', 'timetable.c')
if not has_recorder
  record = declare_dependency(
    link_with: static_library('record', protocol_sources, dependencies: model),
    dependencies: model,
  )
  subdir_done()
endif

subdir('inject')
subdir('vulkan')
subdir('gl')

record_library = static_library(
  'record',
  protocol_sources,
  files(
    'collector.c',
    'control-watcher.c',
    'conversion.c',
    'cpu/cpu-watcher.c',
    'cpu/mappings.c',
    'cpu/perf-rings.c',
    'cpu/perf-source.c',
    'cpu/proc-source.c',
    'cpu/refusals.c',
    'cpu/samplers.c',
    'cpu/system-call-table.c',
    'cpu/system-calls.c',
    'cpu/task-files.c',
    'cpu/thread-table.c',
    'cpu/wait-reader.c',
    'escape-watcher.c',
    'family.c',
    'flight.c',
    'gl-watcher.c',
    'glance.c',
    'journal.c',
    'launcher.c',
    'live-watcher.c',
    'machine.c',
    'orders.c',
    'past.c',
    'proc-files.c',
    'rdc-thumbnail.c',
    'recorder.c',
    'renderdoc.c',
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
  dependencies: [model, dependency('libjpeg'), dependency('libzstd')],
)
record = declare_dependency(link_with: record_library, dependencies: model)
