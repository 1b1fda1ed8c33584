ui_sources += files(
  'column-request.c',
  'filter-form.c',
  'form.c',
  'formulas.c',
  'kind-form.c',
  'merge-form.c',
  'node-recipes.c',
  'other-tables.c',
  'output-form.c',
  'recipe-parts.c',
  'reshape-forms.c',
  'step-recipes.c',
  'table-actions.c',
  'table-edit.c',
  'table-editor.c',
  'text-forms.c',
  'tick-list.c',
  'value-filter.c',
)

ui_resources += gnome.compile_resources('table-resources', 'table.gresource.xml',
  c_name: 'plait_table',
)
