/* The "table" actions: what each needs, and the edit that it makes or the form that it opens. */

#include <glib/gi18n.h>

#include "engine/formats/tabular/cell-settings.h"
#include "ui/table/forms.h"
#include "ui/table/formulas.h"
#include "ui/table/other-tables.h"
#include "ui/table/recipes.h"
#include "ui/table/table-editor-private.h"
#include "ui/table/value-filter.h"
#include "ui/widgets/controls.h"

#define MAX_KEY_COLUMNS 8

/* Besides at least one column. */
typedef enum
{
  NEEDS_ONE_COLUMN = 1 << 0,
  NEEDS_OTHER_COLUMNS = 1 << 1,
  NEEDS_ALL_ROWS = 1 << 2,
  NEEDS_NUMBERS = 1 << 3,
  NEEDS_OWN_FIELDS = 1 << 4, /* None is within an object. */
  NEEDS_FEW_COLUMNS = 1 << 5,
  NEEDS_CELL = 1 << 6,
  NEEDS_ARRAY = 1 << 7,
} Needs;

typedef struct
{
  const char *name;
  const char *parameter_type;
  void (*run) (PlaitTableEditor *self, GVariant *parameter, GAction *action);
  Needs needs;
} Action;

static const PlaitColumn *
get_first (PlaitTableEditor *self)
{
  return g_ptr_array_index (self->columns, 0);
}

static gboolean
is_given (GVariant *parameter, const char *text)
{
  return g_str_equal (g_variant_get_string (parameter, NULL), text);
}

/* NULL on a heading, and for a value that is too long to be in a condition. */
static const PlaitCell *
get_cell (PlaitTableEditor *self)
{
  PlaitSelection at = plait_grid_get_selection (self->grid);
  const PlaitCell *cell = plait_page_get_cell (plait_grid_get_page (self->grid), at.line,
                                               at.column);

  return !at.in_heading && cell != NULL && (cell->json != NULL || cell->kind == PLAIT_KIND_ABSENT)
             ? cell
             : NULL;
}

/* The action has the name of the step. */
static void
add_step (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_step (g_action_get_name (action), self->columns));
}

static void
squeeze (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_squeeze (self->columns));
}

static void
round_numbers (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_round (self->columns));
}

static void
change_case (PlaitTableEditor *self, GVariant *letter_case, GAction *action)
{
  plait_table_editor_apply (
      self, plait_recipe_change_case (self->columns, g_variant_get_string (letter_case, NULL)));
}

static void
sort_rows (PlaitTableEditor *self, GVariant *order, GAction *action)
{
  plait_table_editor_apply_to_dates (
      self, plait_recipe_sort (self->columns, is_given (order, "descending")));
}

static void
remove_duplicates (PlaitTableEditor *self, GVariant *scope, GAction *action)
{
  plait_table_editor_apply (
      self, plait_recipe_remove_duplicates (is_given (scope, "whole") ? NULL : self->columns));
}

static void
fill_down (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_fill_down (self->columns));
}

static void
add_running_total (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_running_total (self->listing, get_first (self)));
}

static void
unpivot (PlaitTableEditor *self, GVariant *which, GAction *action)
{
  plait_table_editor_apply (
      self, plait_recipe_unpivot (self->listing, self->columns, is_given (which, "others")));
}

static void
make_rows (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_apply (self, plait_recipe_make_rows (get_first (self)));
}

static void
filter_by_value (PlaitTableEditor *self, const char *value, gboolean keeps)
{
  g_autofree char *condition = plait_column_dup_like_condition (get_first (self), value, keeps);

  plait_table_editor_apply (self, plait_recipe_filter (get_first (self), condition));
}

static void
filter_by_cell (PlaitTableEditor *self, GVariant *how, GAction *action)
{
  if (get_cell (self) != NULL)
    filter_by_value (self, get_cell (self)->json, is_given (how, "keep"));
}

static void
remove_blank_rows (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  filter_by_value (self, NULL, FALSE);
}

static void
move_before (PlaitTableEditor *self, GVariant *place, GAction *action)
{
  PlaitTableEdit *edit = plait_recipe_move (self->listing, self->columns,
                                            g_variant_get_uint32 (place));

  if (edit != NULL)
    plait_table_editor_apply (self, edit);
}

static void
move (PlaitTableEditor *self, GVariant *direction, GAction *action)
{
  guint first = G_MAXUINT;
  guint last = 0;
  guint place = is_given (direction, "start") ? 0 : G_MAXUINT;

  for (guint i = 0; i < self->columns->len; i++)
    {
      guint number = (guint) plait_column_list_find (self->listing->columns,
                                                     self->columns->pdata[i]);

      first = MIN (first, number);
      last = MAX (last, number);
    }

  if (is_given (direction, "left"))
    place = MAX (first, 1) - 1;
  else if (is_given (direction, "right"))
    place = last + 2;
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "move-before",
                                  g_variant_new_uint32 (place));
}

static void
add_formula (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  const PlaitFormula *formula = plait_formula_find (g_action_get_name (action) + strlen ("add-"));
  PlaitTableEdit *edit = plait_formula_make_edit (formula, self->listing, self->columns);

  if (formula->reads_as == PLAIT_COLUMN_DATE)
    plait_table_editor_apply_to_dates (self, edit);
  else
    plait_table_editor_apply (self, edit);
}

static void
change_kind (PlaitTableEditor *self, GVariant *name, GAction *action)
{
  for (guint i = 0; plait_column_kinds[i].name != NULL; i++)
    if (is_given (name, plait_column_kinds[i].name))
      plait_table_editor_change_kind (self, PLAIT_COLUMN_TEXT + i);
}

static void
ask_name (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_ask (self, &plait_rename_form, NULL);
}

static void
ask_replacement (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  const PlaitCell *cell = get_cell (self);
  g_autofree char *text = cell != NULL && cell->kind > PLAIT_KIND_NULL
                              ? plait_json_dup_text (plait_span_of_text (cell->json))
                              : NULL;

  plait_table_editor_ask (self, &plait_replace_form, text);
}

static void
ask_separator (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_ask (self, &plait_split_text_form, NULL);
}

static void
ask_values (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  guint number = (guint) plait_column_list_find (self->listing->columns, get_first (self));
  gboolean is_of_all_rows = self->listing->query.search == NULL;

  plait_table_editor_ask (self, &plait_filter_form,
                          is_of_all_rows ? (gpointer) plait_grid_get_summary (self->grid, number)
                                         : NULL);
}

static void
ask_aggregates (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_ask (self, &plait_group_form, plait_document_get_pipeline (self->document));
}

static void
ask_cells (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  plait_table_editor_ask (self, &plait_pivot_form, plait_document_get_pipeline (self->document));
}

static void
ask_other_table (PlaitTableEditor *self, GVariant *parameter, GAction *action)
{
  g_autoptr (GPtrArray) tables = plait_list_other_tables (
      plait_document_get_pipeline (self->document),
      plait_previewer_get_preview (plait_document_get_previewer (self->document)),
      self->listing->records);

  if (tables->len > 0)
    plait_table_editor_ask (
        self, &plait_merge_form,
        &(PlaitMergeQuestion){ plait_document_get_pipeline (self->document), tables });
  else
    plait_records_view_tell (self->view,
                             _ ("There is no other table yet. Drop its file on the canvas first."));
}

static void
ask_output (PlaitTableEditor *self)
{
  GtkWidget *button = plait_records_view_get_output_button (self->view);

  plait_table_editor_ask_at (
      self, &plait_output_form, plait_document_get_pipeline (self->document), button,
      (GdkRectangle){ 0, 0, gtk_widget_get_width (button), gtk_widget_get_height (button) });
}

static const Action actions[] = {
  { "rename", NULL, ask_name, NEEDS_ONE_COLUMN },
  { "remove", NULL, add_step, 0 },
  { "keep", NULL, add_step, 0 },
  { "move", "s", move, 0 },
  { "move-before", "u", move_before, 0 },
  { "filter-rows", NULL, ask_values, NEEDS_ONE_COLUMN | NEEDS_ALL_ROWS },
  { "sort-rows", "s", sort_rows, 0 },
  { "change-kind", "s", change_kind, NEEDS_ALL_ROWS },
  { "trim", NULL, add_step, 0 },
  { "squeeze", NULL, squeeze, 0 },
  { "change-case", "s", change_case, 0 },
  { "round", NULL, round_numbers, NEEDS_NUMBERS },
  { "replace", NULL, ask_replacement, 0 },
  { "replace-cell", NULL, ask_replacement, NEEDS_CELL },
  { "fill-down", NULL, fill_down, NEEDS_OWN_FIELDS },
  { "remove-duplicates", "s", remove_duplicates, 0 },
  { "remove-blank-rows", NULL, remove_blank_rows, NEEDS_ONE_COLUMN },
  { "split-text", NULL, ask_separator, NEEDS_ONE_COLUMN },
  { "running-total", NULL, add_running_total, NEEDS_ONE_COLUMN | NEEDS_NUMBERS },
  { "group", NULL, ask_aggregates, 0 },
  { "pivot", NULL, ask_cells, NEEDS_OTHER_COLUMNS },
  { "unpivot", "s", unpivot, NEEDS_OWN_FIELDS },
  { "merge", NULL, ask_other_table, NEEDS_FEW_COLUMNS },
  { "like-cell", "s", filter_by_cell, NEEDS_CELL },
  { "make-rows", NULL, make_rows, NEEDS_ONE_COLUMN | NEEDS_ARRAY },
};

static gboolean
is_own_field (const PlaitColumn *column)
{
  g_autoptr (PlaitPath) path = plait_path_parse (column->path, NULL);

  return path != NULL && path->n_steps == 1;
}

static gboolean
is_array (PlaitTableEditor *self)
{
  PlaitSelection at = plait_grid_get_selection (self->grid);
  const PlaitCell *cell = plait_page_get_cell (plait_grid_get_page (self->grid), at.line,
                                               at.column);

  return (get_first (self)->kinds & 1U << PLAIT_KIND_ARRAY) != 0 ||
         (!at.in_heading && cell != NULL && cell->kind == PLAIT_KIND_ARRAY);
}

/* For when there is a column. */
static Needs
find_met_needs (PlaitTableEditor *self)
{
  const PlaitListing *listing = self->listing;
  guint n_fields = 0;
  Needs met = NEEDS_OWN_FIELDS;

  for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
    n_fields += plait_column_list_get (listing->columns, i)->path != NULL;
  for (guint i = 0; i < self->columns->len; i++)
    met &= is_own_field (self->columns->pdata[i]) ? NEEDS_OWN_FIELDS : 0;

  met |= self->columns->len == 1 ? NEEDS_ONE_COLUMN : 0;
  met |= self->columns->len <= MAX_KEY_COLUMNS ? NEEDS_FEW_COLUMNS : 0;
  met |= n_fields > 1 ? NEEDS_OTHER_COLUMNS : 0;
  met |= listing->caught_up && listing->records->state == PLAIT_RESULT_READY ? NEEDS_ALL_ROWS : 0;
  met |= get_first (self)->reads_as == PLAIT_COLUMN_NUMBER ? NEEDS_NUMBERS : 0;
  met |= get_cell (self) != NULL ? NEEDS_CELL : 0;
  met |= is_array (self) ? NEEDS_ARRAY : 0;
  return met;
}

void
plait_table_editor_update_actions (PlaitTableEditor *self)
{
  gboolean has_columns = self->columns->len > 0;
  Needs met = has_columns ? find_met_needs (self) : 0;

  plait_set_action_enabled (self->actions, "add-output",
                            self->listing != NULL && !self->listing->records->is_input);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    plait_set_action_enabled (self->actions, actions[i].name,
                              has_columns && (actions[i].needs & ~met) == 0);

  for (const PlaitFormula *formula = plait_formulas; formula->name != NULL; formula++)
    {
      g_autofree char *name = g_strconcat ("add-", formula->name, NULL);

      plait_set_action_enabled (self->actions, name,
                                has_columns && plait_formula_fits (formula, self->columns));
    }
}

void
plait_table_editor_add_actions (PlaitTableEditor *self)
{
  plait_add_action (self->actions, "add-output", NULL, G_CALLBACK (ask_output), self);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    plait_add_action (self->actions, actions[i].name, actions[i].parameter_type,
                      G_CALLBACK (actions[i].run), self);

  for (const PlaitFormula *formula = plait_formulas; formula->name != NULL; formula++)
    {
      g_autofree char *name = g_strconcat ("add-", formula->name, NULL);

      plait_add_action (self->actions, name, NULL, G_CALLBACK (add_formula), self);
    }
}
