resources = static_library(
  'resources',
  gnome.compile_resources('lanescope-resources', 'lanescope.gresource.xml'),
  dependencies: gio,
)

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

data_folder = get_option('datadir')
descriptions = []
# By template: the installed name's ending, the type and the folder.
foreach template, description : {
  'desktop': ['.desktop', 'desktop', 'applications'],
  'metainfo.xml': ['.metainfo.xml', 'xml', 'metainfo'],
  'mime.xml': ['.xml', 'xml', 'mime/packages'],
}
  descriptions += i18n.merge_file(
    input: app_id + '.' + template + '.in',
    output: app_id + description[0],
    type: description[1],
    po_dir: '../po',
    install: true,
    install_dir: data_folder / description[2],
  )
endforeach

install_data(app_id + '.gschema.xml', install_dir: data_folder / 'glib-2.0/schemas')
install_data(app_id + '.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: data_folder / 'icons/hicolor/symbolic/apps')

completion_folder = data_folder / 'bash-completion/completions'
install_data('completion.bash', rename: 'lanescope', install_dir: completion_folder)
install_symlink('lanescope-cli', pointing_to: 'lanescope', install_dir: completion_folder)

gnome.post_install(glib_compile_schemas: true)
meson.add_install_script('update-caches', get_option('prefix') / data_folder)
