gl_registries = []
foreach name : ['gl.xml', 'glx.xml']
  gl_registries += files(get_option('khronos_registry') / name)
endforeach

gl_generated = custom_target(
  'gl-wrappers',
  input: ['../generator/opengl.py', gl_registries],
  output: ['wrappers.c', 'tables.c'],
  command: [find_program('python3'), '-B', '@INPUT@', '@OUTPUT@'],
  depend_files: files(
    '../generator/commands.py',
    '../generator/opengl_names.py',
    '../generator/opengl_roles.py',
    '../generator/opengl_types.py',
    '../generator/wrappers.py',
  ),
)

# What the loader may put for $PLATFORM, by which LD_PRELOAD leads each process to its own build.
gl_platforms = {'native': ['x86_64', 'haswell', 'xeon_phi'], '32': ['i686', 'i586']}
gl_libraries = []
foreach name, injection : injections
  # Optimising thousands of wrappers takes long and gains nothing: each only makes three calls.
  wrappers = static_library(
    'gl-wrappers' + injection['suffix'],
    gl_generated,
    c_args: injected_c_arguments + injection['arguments'] + [
      '-fomit-frame-pointer',
      '-fno-stack-protector',
      '-Wno-missing-prototypes',
    ],
    pic: true,
    kwargs: injected_options + {'override_options': ['b_sanitize=none', 'optimization=0', 'debug=false']},
  )
  library = shared_library(
    'lanescope-gl' + injection['suffix'],
    'calls.c',
    'contexts.c',
    'driver.c',
    'draws.c',
    'experiments.c',
    'libraries.c',
    'lookup.c',
    'mip-levels.c',
    'names.c',
    'scissor.c',
    'surface.c',
    'target.c',
    'timer.c',
    'tools.c',
    'vsync.c',
    c_args: injected_c_arguments + injection['arguments'] + ['-foptimize-sibling-calls'],
    link_args: injected_link_arguments + injection['arguments'],
    link_whole: wrappers,
    link_with: ring_writers[name],
    install: true,
    install_dir: injection_folder / 'gl',
    kwargs: injected_options,
  )
  gl_libraries += library

  file_name = 'liblanescope-gl' + injection['suffix'] + '.so'
  foreach platform : '32' in injections ? gl_platforms[name] : []
    link_name = 'liblanescope-gl-' + platform + '.so'
    gl_libraries += custom_target(
      link_name,
      output: link_name,
      command: ['ln', '-sf', file_name, '@OUTPUT@'],
      depends: library,
      build_by_default: true,
    )
    install_symlink(link_name, pointing_to: file_name, install_dir: injection_folder / 'gl')
  endforeach
endforeach
