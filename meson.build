project('plait', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized'],
)

app_id = 'org.plait.Plait'

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

# Callbacks have their parameters chosen for them, so an unused one is no sign of a mistake.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wno-unused-parameter',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  '-Wvla',
  language: 'c',
)

config = configuration_data()
config.set_quoted('PLAIT_VERSION', meson.project_version())
config.set_quoted('PLAIT_APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

root_include = include_directories('.')

subdir('engine')
subdir('data')
if get_option('editor')
  subdir('ui')
endif
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

install_subdir('docs', install_dir: datadir / 'doc' / 'plait', strip_directory: true)
