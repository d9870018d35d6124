# Only the headers and the registry are used: the layer is not linked to the loader.
vulkan = dependency('vulkan', version: '>= 1.3.204', required: false)
vulkan_layers = []
if not vulkan.found()
  warning('Without the Vulkan headers, Vulkan programs are recorded without calls and GPU work.')
  subdir_done()
endif
vulkan_headers = vulkan.partial_dependency(compile_args: true, includes: true)

vulkan_wrappers = custom_target(
  'vulkan-wrappers',
  input: ['generate.py', vulkan.get_variable('prefix') / 'share/vulkan/registry/vk.xml'],
  output: ['functions.h', 'wrappers.c'],
  command: [find_program('python3'), '-B', '@INPUT@', '@OUTPUT@'],
  env: {'PYTHONPATH': meson.current_source_dir() / '../generator'},
  depend_files: ['hooks.py', 'registry.py', '../generator/commands.py', '../generator/wrappers.py'],
)

foreach name, injection : injections
  # Each is a few calls in a row, so more optimization would only take five times as long to build.
  wrappers = static_library(
    'vulkan-wrappers' + injection['suffix'],
    vulkan_wrappers,
    c_args: injected_c_arguments + injection['arguments'] + ['-Og', '-g1'],
    pic: true,
    dependencies: vulkan_headers,
    kwargs: injected_options,
  )
  layer = shared_module(
    'lanescope-vulkan' + injection['suffix'],
    'command-buffers.c',
    'counters.c',
    'device.c',
    'dispatch.c',
    'draws.c',
    'instance.c',
    'jobs.c',
    'names.c',
    'objects.c',
    'passes.c',
    'pipelines.c',
    'present.c',
    'queues.c',
    'recordings.c',
    'samplers.c',
    'shader-statistics.c',
    'sheets.c',
    'spans.c',
    'submit.c',
    'tick-buffer.c',
    'timer.c',
    vulkan_wrappers[0],
    c_args: injected_c_arguments + injection['arguments'],
    link_args: injected_link_arguments + injection['arguments'] + '-Wl,--no-undefined',
    link_whole: wrappers,
    link_with: ring_writers[name],
    dependencies: vulkan_headers,
    install: true,
    install_dir: injection_folder / 'vulkan',
    gnu_symbol_visibility: 'hidden',
    include_directories: root,
    # The second build is one unit, which saves reading Vulkan's headers for each file.
    override_options: injected_options['override_options'] + [
      'unity=' + (name == 'native' ? 'off' : 'on'),
      'unity_size=100',
    ],
  )
  vulkan_layers += layer
  # Both have one name, and the loader takes the one that fits the program.
  configure_file(
    input: 'layer.json.in',
    output: 'layer' + injection['suffix'] + '.json',
    configuration: {
      'LIBRARY': 'liblanescope-vulkan' + injection['suffix'] + '.so',
      'BITS': name == 'native' ? (8 * compiler.sizeof('void *')).to_string() : name,
      'API_VERSION': vulkan.version(),
    },
    install_dir: injection_folder / 'vulkan',
  )
endforeach
