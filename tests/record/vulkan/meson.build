test(
  'record-gpu-replay',
  executable('test-gpu-replay', 'test-gpu-replay.c', dependencies: recording),
  kwargs: test_options,
)

if not vulkan.found()
  subdir_done()
endif

unsanitized = {
  'c_args': injected_c_arguments,
  'include_directories': root,
  'link_args': injected_c_arguments,
  'override_options': ['b_sanitize=none', 'optimization=1'],
}
vulkan_workload = executable('workload', 'stage.c', 'workload.c', dependencies: vulkan, kwargs: unsanitized)
mock_layer = shared_module(
  'mock-layer',
  'mock-layer.c',
  'mock-profiling.c',
  dependencies: vulkan_headers,
  gnu_symbol_visibility: 'hidden',
  kwargs: unsanitized,
)
configure_file(input: 'mock-layer.json', output: 'mock-layer.json', copy: true)

glslang = find_program('glslangValidator', required: false)
xcb = dependency('xcb', required: false)
sketcher = []
if glslang.found() and xcb.found()
  sketch_shaders = []
  foreach stage : ['vert', 'frag', 'comp']
    sketch_shaders += custom_target(
      input: 'sketch.' + stage,
      output: '@PLAINNAME@.h',
      command: [glslang, '-V', '--quiet', '--vn', 'sketch_' + stage, '-o', '@OUTPUT@', '@INPUT@'],
    )
  endforeach
  sketcher = executable(
    'sketcher',
    'easel.c',
    'sketcher.c',
    sketch_shaders,
    objects: vulkan_workload.extract_objects('stage.c'),
    dependencies: [vulkan, xcb],
    kwargs: unsanitized,
  )
endif

test(
  'record-vulkan',
  with_display,
  args: executable('test-layer', 'checks.c', 'test-layer.c', 'test-steering.c', dependencies: recording),
  depends: [cli, vulkan_layers, vulkan_workload, mock_layer, sketcher],
  kwargs: test_options,
)
