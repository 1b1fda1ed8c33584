executable('bench-panning', 'bench-panning.c', dependencies: ui_dep)
executable('bench-preview', 'bench-preview.c', dependencies: ui_support_dep)
