resources = static_library(
  'resources',
  gnome.compile_resources('lanescope-resources', 'lanescope.gresource.xml'),
  dependencies: gio,
)

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
gnome.post_install(glib_compile_schemas: true)
