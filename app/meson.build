subdir('cli')
plait_cli = executable('plait-cli', cli_sources, dependencies: engine_dep, install: true)
