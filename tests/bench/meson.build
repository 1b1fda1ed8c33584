executable('bench-panning', 'bench-panning.c', dependencies: ui_dep)
executable('bench-preview', 'bench-preview.c', dependencies: ui_support_dep)
executable('bench-preview-memory', 'bench-preview-memory.c', common_sources,
  dependencies: ui_support_dep,
)
