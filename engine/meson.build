engine_deps = [
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('libxxhash'),
  dependency('gmp'),
  dependency('libpcre2-8'),
  dependency('libzip'),
  dependency('libxml-2.0', include_type: 'system'),
  cc.find_library('xlsxwriter', has_headers: ['xlsxwriter.h']),
  cc.find_library('m'),
]

# Each folder may use those before it, and none after it.
engine_sources = []
subdir('base')
subdir('io')
subdir('record')
subdir('formats')
subdir('expr')
subdir('pipeline')
subdir('store')
subdir('run')
subdir('preview')
subdir('trace')
subdir('inspect')
subdir('nodes')
subdir('explain')

engine_dep = declare_dependency(
  link_with: static_library('plait-engine', engine_sources,
    dependencies: engine_deps,
    include_directories: root_include,
  ),
  dependencies: engine_deps,
  include_directories: root_include,
)
