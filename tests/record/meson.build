recording = declare_dependency(
  link_with: [static_library('recording', 'recording.c', dependencies: record), support],
  dependencies: record,
)

subdir('vulkan')
subdir('gl')
subdir('memory')
subdir('cpu')
subdir('core')
subdir('renderdoc')
subdir('draws')
