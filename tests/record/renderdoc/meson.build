if not has_renderdoc
  subdir_done()
endif

renderdoc_stripes = executable(
  'stripes',
  'stripes.c',
  c_args: injected_c_arguments,
  link_args: injected_c_arguments,
  dependencies: [dependency('gl').partial_dependency(compile_args: true), dependency('x11')],
  kwargs: plain_program,
)

test(
  'record-renderdoc',
  with_display,
  args: executable('test-renderdoc', 'test-renderdoc.c', dependencies: recording),
  depends: [cli, gl_libraries, vulkan_layers, renderdoc_guard, renderdoc_stripes],
  kwargs: test_options,
)
