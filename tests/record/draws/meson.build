draw_scene = static_library('draw-scene', 'scene.c', dependencies: recording)

test(
  'draws',
  executable('test-draws', 'test-draws.c', link_with: draw_scene, dependencies: recording),
  depends: cli,
  kwargs: test_options,
)
test(
  'window-draws',
  with_display,
  args: executable('test-window-draws', 'test-window-draws.c', link_with: [draw_scene, driver], dependencies: [app, recording]),
  depends: schemas,
  kwargs: test_options,
)
