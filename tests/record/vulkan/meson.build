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
mock_layer = shared_module('mock-layer', 'mock-layer.c', dependencies: vulkan_headers, kwargs: unsanitized)
configure_file(input: 'mock-layer.json', output: 'mock-layer.json', copy: true)

test(
  'record-vulkan',
  with_display,
  args: executable('test-layer', 'test-layer.c', dependencies: recording),
  depends: [cli, vulkan_layers, vulkan_workload, mock_layer],
  kwargs: test_options,
)
