datadir = get_option('datadir')
schema_folder = datadir / 'glib-2.0' / 'schemas'

install_subdir('examples', install_dir: datadir / 'plait')
install_data('plait.schema.json', install_dir: datadir / 'plait')

if not get_option('editor')
  subdir_done()
endif

data_resources = gnome.compile_resources('data-resources', 'plait.gresource.xml', c_name: 'plait_data')

# For running from the build folder.
compiled_schema = gnome.compile_schemas(depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: schema_folder)

icon_folder = datadir / 'icons' / 'hicolor'
install_data('icons' / app_id + '.svg', install_dir: icon_folder / 'scalable' / 'apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_folder / 'symbolic' / 'apps')

# It names the program by its path, since the prefix may not be on the desktop's PATH.
i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop.in',
    configuration: {'PROGRAM': get_option('prefix') / get_option('bindir') / 'plait'},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
