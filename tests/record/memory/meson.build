planters = []
foreach name, injection : injections
  planters += executable(
    'planter' + injection['suffix'],
    'planter.c',
    c_args: injected_c_arguments + injection['arguments'],
    link_args: injected_c_arguments + injection['arguments'] + ['-pthread'],
    kwargs: injected_options,
  )
endforeach

test(
  'record-memory',
  executable(
    'test-memory',
    'devices.c',
    'main.c',
    'maps.c',
    'programs.c',
    'proc-maps.c',
    dependencies: recording,
  ),
  depends: [cli, planters],
  kwargs: test_options,
)
