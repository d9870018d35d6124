# Programs with known answers. Without sibling calls, each caller is on the stack at any level.
planted_arguments = injected_c_arguments + ['-fno-optimize-sibling-calls']
stripped = shared_library(
  'stripped',
  'stripped.c',
  c_args: planted_arguments,
  link_args: injected_c_arguments + ['-s'],
  include_directories: root,
  override_options: ['b_sanitize=none', 'optimization=2'],
)
planted_programs = {
  'forbid': ['forbid.c', []],
  'matrix-after': ['matrix.c', ['-DIS_INTERCHANGED']],
  'matrix-before': ['matrix.c', []],
  'splitter': ['splitter.c', []],
  'waiter-O0': ['waiter.c', ['-O0']],
  'waiter-frames': ['waiter.c', ['-fno-omit-frame-pointer']],
}
foreach name, injection : injections
  planted_programs += {
    'spinner' + injection['suffix']: ['spinner.c', injection['arguments']],
    'waiter' + injection['suffix']: ['waiter.c', injection['arguments']],
  }
endforeach
planted = []
foreach name, recipe : planted_programs
  planted += executable(
    name,
    recipe[0],
    c_args: planted_arguments + recipe[1],
    link_args: injected_c_arguments + recipe[1] + ['-pthread'],
    link_with: name == 'splitter' ? stripped : [],
    kwargs: injected_options,
  )
endforeach

cpu_checks = static_library('cpu-checks', 'checks.c', dependencies: recording)
foreach name : ['replay', 'samples', 'waits']
  test(
    'record-cpu-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: cpu_checks, dependencies: recording),
    depends: [cli, planted],
    kwargs: test_options,
  )
endforeach
