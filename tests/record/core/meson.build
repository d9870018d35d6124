callers = []
foreach name : ['caller', 'steered']
  callers += executable(
    name,
    name + '.c',
    c_args: injected_c_arguments,
    link_args: injected_c_arguments + ['-pthread'],
    link_with: ring_writers['native'],
    kwargs: injected_options,
  )
endforeach
foreach name : ['journal', 'record', 'steering']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: recording)
  test(name, program, depends: [cli, callers], kwargs: test_options)
endforeach
