project(
  'lanescope',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

app_id = 'org.lanescope.Lanescope'
has_recorder = get_option('recorder')
compiler = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  # Newer API than that of the oldest supported system is an error everywhere.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  compiler.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

settings = configuration_data()
settings.set_quoted('APP_ID', app_id)
settings.set_quoted('GETTEXT_PACKAGE', meson.project_name())
settings.set_quoted('PACKAGE_VERSION', meson.project_version())
settings.set_quoted('RESOURCE_PATH', '/org/lanescope/Lanescope')
settings.set10('HAS_RECORDER', has_recorder)
configure_file(output: 'config.h', configuration: settings)

# Seen from the programs, so that an installation can be moved. Meson leaves a folder absolute only
# if it lies outside the prefix, and joining then keeps it as it is.
way_to_prefix = '.'
foreach part : get_option('bindir').split('/')
  way_to_prefix = way_to_prefix / '..'
endforeach
if get_option('bindir').startswith('/')
  way_to_prefix = get_option('prefix')
endif
injection_folder = get_option('libdir') / meson.project_name()
folders = configuration_data()
folders.set_quoted('PROGRAM_FOLDER', get_option('prefix') / get_option('bindir'))
folders.set_quoted('INJECTION_FOLDER', way_to_prefix / injection_folder)
folders.set_quoted('LOCALE_FOLDER', way_to_prefix / get_option('localedir'))
folders.set_quoted('SCHEMA_FOLDER', way_to_prefix / get_option('datadir') / 'glib-2.0/schemas')
configure_file(output: 'folders-config.h', configuration: folders)

has_renderdoc = has_recorder and compiler.has_header('renderdoc_app.h')
configure_file(output: 'renderdoc-config.h', configuration: {'HAS_RENDERDOC': has_renderdoc.to_int()})

root = include_directories('.')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
xxhash = dependency('libxxhash', version: '>= 0.8')

subdir('model')
subdir('widgets')
subdir('resources')
subdir('app')
subdir('po')

# Here, so that both programs land at the top of the build folder.
cli = executable(
  'lanescope-cli',
  cli_sources,
  c_pch: 'build-aux/preludes/gio-prelude.h',
  dependencies: [paint, record],
  install: true,
)
viewer = executable('lanescope', app_main, dependencies: app, install: true)
subdir('resources/man')
install_subdir('docs', strip_directory: true, install_dir: get_option('datadir') / 'doc' / meson.project_name())

if get_option('tests')
  if has_recorder
    subdir('examples')
  endif
  subdir('tests')
endif
