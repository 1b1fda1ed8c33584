executable('bench-preview', 'bench-preview.c', dependencies: ui_support_dep)
