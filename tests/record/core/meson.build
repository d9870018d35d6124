caller = executable(
  'caller',
  'caller.c',
  c_args: injected_c_arguments,
  link_args: injected_c_arguments + ['-pthread'],
  link_with: ring_writers['native'],
  kwargs: injected_options,
)
foreach name : ['journal', 'record']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: recording)
  test(name, program, depends: [cli, caller], kwargs: test_options)
endforeach
