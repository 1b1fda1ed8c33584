assert(not fs.is_absolute(get_option('bindir')), 'bindir must be inside the prefix.')

bin_to_prefix = '.'
foreach part : get_option('bindir').split('/')
  bin_to_prefix = bin_to_prefix / '..'
endforeach

folders = configuration_data()
folders.set_quoted('PLAIT_BIN_FOLDER', get_option('prefix') / get_option('bindir'),
  description: 'For a system without /proc.',
)
folders.set_quoted('PLAIT_BUILD_MARK', 'common/folders-config.h',
  description: 'This file, which is never installed.',
)
folders.set_quoted('PLAIT_LOCALE_FOLDER', bin_to_prefix / get_option('localedir'))
folders.set_quoted('PLAIT_SCHEMA_FOLDER', bin_to_prefix / schema_folder)
configure_file(output: 'folders-config.h', configuration: folders)

common_sources = files('folders.c', 'resources.c')
