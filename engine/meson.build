engine_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('libxxhash'),
  dependency('gmp'),
  dependency('libpcre2-8'),
  dependency('libzip'),
  dependency('libisal'),
  dependency('libxml-2.0', include_type: 'system'),
  cc.find_library('m'),
]

# It is not for users' data, so engine_dep does not pass its headers on.
json_glib_dep = dependency('json-glib-1.0', version: '>= 1.6')

# Each folder may use those before it, and none after it.
engine_sources = []
registries = {}
subdir('base')
subdir('io')
subdir('record')
subdir('expr')
subdir('schema')
subdir('pipeline')
subdir('formats')
subdir('store')
subdir('chart')
subdir('run')
subdir('preview')
subdir('trace')
subdir('inspect')
subdir('nodes')
subdir('explain')

# A registry is a function that lists descriptors. The entry NAME is plait_NAME_SUFFIX, in its file.
registry_template = files('registry.c.in')
registry_fields = {}
foreach function, registry : registries
  entries = ''
  foreach name, file : registry['entries']
    engine_sources += files(registry['folder'] / file)
    entries += f' DO (@name@)'
  endforeach

  fields = registry + {'function': function, 'entries': entries}
  registry_fields += {function: fields}
  engine_sources += configure_file(input: registry_template, output: function + '.c', configuration: fields)
endforeach

engine_dep = declare_dependency(
  link_with: static_library('plait-engine', engine_sources,
    dependencies: [engine_deps, json_glib_dep],
    include_directories: root_include,
  ),
  dependencies: engine_deps,
  include_directories: root_include,
)
