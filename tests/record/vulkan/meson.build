test(
  'record-gpu-replay',
  executable('test-gpu-replay', 'test-gpu-replay.c', dependencies: recording),
  kwargs: test_options,
)
