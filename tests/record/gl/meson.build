plain_program = {
  'override_options': ['b_sanitize=none', 'optimization=1'],
  'include_directories': injected_options['include_directories'],
}
gl_programs = []

foreach name, injection : injections
  flags = injected_c_arguments + injection['arguments']
  built_alike = plain_program + {'c_args': flags, 'link_args': flags}
  fake_driver = shared_library('fake-driver' + injection['suffix'], 'fake-driver.c', kwargs: built_alike)
  gl_programs += [
    shared_module('fake-plugin' + injection['suffix'], 'fake-plugin.c', kwargs: built_alike),
    executable('fake-game' + injection['suffix'], 'fake-game.c', link_with: fake_driver, kwargs: built_alike),
  ]
endforeach

built_alike = plain_program + {'c_args': injected_c_arguments, 'link_args': injected_c_arguments}
opengl = [dependency('egl'), dependency('gl')]
painter_needs = [dependency('threads'), dependency('x11')]
painter = static_library('painter', 'canvas.c', 'painter.c', dependencies: painter_needs, kwargs: built_alike)
subject_sources = ['canvas.c', 'linked.c', 'subject.c', 'subject-checks.c']
fake_screen = shared_library('fake-screen', 'fake-screen.c', kwargs: built_alike)
gl_programs += [
  executable('painter', link_whole: painter, dependencies: painter_needs, kwargs: built_alike),
  executable('painter-linked', 'linked.c', link_whole: painter, dependencies: painter_needs + opengl, kwargs: built_alike),
  executable('subject', subject_sources, dependencies: painter_needs + opengl, kwargs: built_alike),
  executable('fake-swapper', 'fake-swapper.c', link_with: fake_screen, kwargs: built_alike),
  shared_module('painter-plugin', 'linked.c', dependencies: opengl, kwargs: built_alike),
]

test(
  'record-gl',
  with_display,
  args: executable('test-record-gl', 'checks.c', 'test-driver.c', 'test-preload.c', 'test-steering.c', dependencies: recording),
  depends: [cli, gl_libraries, gl_programs],
  kwargs: test_options,
)
