subdir('common')

subdir('cli')
plait_cli = executable('plait-cli', cli_sources, common_sources,
  dependencies: [engine_dep, json_glib_dep],
  install: true,
)

if get_option('editor')
  subdir('editor')
  plait_editor = executable('plait', editor_sources, common_sources,
    dependencies: ui_dep,
    install: true,
  )
endif

subdir('manual')
