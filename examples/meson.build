executable(
  'snowfall',
  'snowfall.c',
  dependencies: [
    dependency('egl'),
    dependency('gl'),
    dependency('threads'),
    dependency('x11'),
    compiler.find_library('m', required: false),
  ],
  # Without tail calls, each caller is in the stacks.
  c_args: injected_c_arguments + ['-fno-optimize-sibling-calls'],
  link_args: injected_c_arguments,
  override_options: ['b_sanitize=none', 'optimization=2'],
)

executable(
  'troubles',
  'troubles.c',
  c_args: injected_c_arguments,
  link_args: injected_c_arguments,
  override_options: ['b_sanitize=none', 'optimization=2'],
)
