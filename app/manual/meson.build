# The flags in the man pages and the completions are those that the programs' --help lists.
programs = {'plait-cli': plait_cli}
if get_option('editor')
  programs += {'plait': plait_editor}
endif

foreach name, program : programs
  custom_target(name + '.1',
    input: name + '.1.in',
    output: name + '.1',
    command: [find_program('fill-page'), '@INPUT@', program, meson.project_version()],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )

  install_data(name + '.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
endforeach
