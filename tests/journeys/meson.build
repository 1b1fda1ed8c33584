# Each file is a list of journeys, which drive the editor with a real pointer and keys.
foreach name : ['arranging', 'building', 'canvas', 'charting', 'choosing', 'dialogs', 'explaining', 'files', 'headings', 'keyboard', 'matching', 'merging', 'messages', 'monthly', 'reading', 'reshaping', 'reusing', 'starting', 'tables', 'tracing', 'tutorial', 'whole_job']
  test('journeys-' + name, find_program('run'),
    args: [meson.project_build_root(), files(name + '.py')],
    depends: [plait_editor, plait_cli],
    is_parallel: false,
    protocol: 'tap',
    suite: 'journeys',
    timeout: 600,
  )
endforeach
