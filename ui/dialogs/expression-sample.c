#include "ui/dialogs/expression-sample.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/expr/bare-names.h"
#include "engine/inspect/field-paths.h"
#include "engine/inspect/port-settings.h"
#include "engine/record/build.h"

static const PlaitField *
find_input_row (PlaitNodeDraft *draft, const char *port)
{
  PlaitFields *fields = plait_node_draft_get_fields (draft, port);
  g_autofree char *rows = plait_port_dup_rows (plait_node_draft_get_node (draft), port);

  return fields != NULL ? plait_fields_find_row (fields, rows) : NULL;
}

/* The first of the fields that are "it" in turn, or NULL. */
static const PlaitField *
find_first_it (PlaitSettingRow *row, const PlaitField *root)
{
  PlaitConfig config = plait_setting_row_get_config (row);
  g_auto (GStrv) paths = plait_config_dup_texts (&config,
                                                 plait_setting_row_get_setting (row)->it_setting);

  if (paths[0] != NULL)
    return plait_field_find (root, paths[0]);
  return root->children->len > 0 ? g_ptr_array_index (root->children, 0) : NULL;
}

PlaitExpressionRows
plait_setting_row_get_expression_rows (PlaitSettingRow *row)
{
  const PlaitSetting *setting = plait_setting_row_get_setting (row);
  PlaitNodeDraft *draft = plait_setting_row_get_draft (row);
  PlaitFields *fields;

  if ((setting->flags & PLAIT_SETTING_BOTH_INPUTS) != 0)
    return (PlaitExpressionRows){
      .both_inputs = TRUE, .rows = { find_input_row (draft, "a"), find_input_row (draft, "b") }
    };

  fields = plait_setting_row_get_fields (row);
  return (PlaitExpressionRows){
    .rows = { fields != NULL ? fields->root : NULL },
    .has_it = setting->it_setting != NULL,
    .it = setting->it_setting != NULL && fields != NULL ? find_first_it (row, fields->root) : NULL,
  };
}

static PlaitSpan
get_first_row (const PlaitField *row)
{
  return plait_span_of_text (row != NULL ? row->first_row : NULL);
}

static void
fit (PlaitExpression *expression, const PlaitField *row, gboolean in_b)
{
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (row != NULL ? row->columns : NULL);

  plait_expression_fit (expression, types, in_b);
}

/* Gives "it" the value and the type that @field has in the first record of @row. */
static void
set_it (PlaitExpression *expression,
        PlaitEvaluator *evaluator,
        const PlaitField *row,
        const PlaitField *field)
{
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (row->columns);
  g_autofree char *text = plait_field_dup_path (field, row);
  g_autoptr (PlaitPath) path = plait_path_parse (text, NULL);

  plait_expression_set_it_shape (expression, plait_type_index_find (types, path));
  plait_evaluator_set_it (evaluator, plait_path_read (path, get_first_row (row)));
}

static const char *
tell_if_met (gboolean is_met, gboolean both_inputs)
{
  if (both_inputs)
    return is_met ? _ ("The first rows of A and B meet this condition.")
                  : _ ("The first rows of A and B do not meet this condition.");
  return is_met ? _ ("The first row meets this condition.")
                : _ ("The first row does not meet this condition.");
}

/* NULL while there is no record to try it on. */
static char *
describe_value (PlaitExpression *expression,
                const PlaitExpressionRows *rows,
                gboolean is_later,
                gboolean is_condition)
{
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = NULL;
  g_auto (GStrv) unseen = NULL;
  PlaitSpan a = get_first_row (rows->rows[0]);
  PlaitSpan b = get_first_row (rows->rows[1]);
  PlaitSpan value;

  if (plait_span_is_absent (a) || (rows->both_inputs && plait_span_is_absent (b)) ||
      (rows->has_it && rows->it == NULL))
    return NULL;

  if (rows->has_it)
    set_it (expression, evaluator, rows->rows[0], rows->it);
  fit (expression, rows->rows[0], FALSE);
  fit (expression, rows->rows[1], TRUE);
  plait_evaluator_set_record (evaluator, a);
  plait_evaluator_set_b (evaluator, b);
  value = plait_expression_evaluate (expression, evaluator, &error);
  unseen = plait_expression_dup_unseen_fields (expression);
  if (unseen[0] != NULL)
    {
      shown = plait_message_list ((const char *const *) unseen);
      return g_strdup_printf (is_later ? _ ("Not in the first record, after the steps above: %s")
                                       : _ ("Not in the first input record: %s"),
                              shown);
    }

  if (error != NULL)
    return g_strdup_printf (rows->both_inputs ? _ ("It fails on the first rows of A and B: %s")
                            : is_later
                                ? _ ("It fails on the first record, after the steps above: %s")
                                : _ ("It fails on the first input record: %s"),
                            error->message);

  if (is_condition && !is_later && !rows->has_it && plait_json_kind (value) == PLAIT_KIND_BOOLEAN)
    return g_strdup (
        tell_if_met (plait_span_equal (value, PLAIT_SPAN ("true")), rows->both_inputs));

  shown = plait_message_excerpt (value);
  if (rows->has_it && rows->it->name != NULL)
    {
      g_autofree char *name = plait_message_excerpt (plait_span_of_text (rows->it->name));

      return g_strdup_printf (is_later
                                  ? _ ("For “%s” in the first record, after the steps above: %s")
                                  : _ ("For “%s” in the first input record: %s"),
                              name, shown);
    }

  return g_strdup_printf (rows->both_inputs ? _ ("On the first rows of A and B: %s")
                          : is_later        ? _ ("On the first record, after the steps above: %s")
                                            : _ ("On the first input record: %s"),
                          shown);
}

/* Whether its fields are what earlier steps made of the input's. */
static gboolean
follows_steps (PlaitSettingRow *row)
{
  PlaitNodeDraft *draft = plait_setting_row_get_draft (row);
  const char *port = plait_setting_get_port (plait_setting_row_get_setting (row),
                                             plait_node_draft_get_node (draft));

  return plait_setting_row_get_fields (row) != plait_node_draft_get_fields (draft, port);
}

/* Sets what it mends, and returns the advice; or NULL if no name lacks its backticks. */
static char *
advise_on_names (PlaitSample *sample,
                 const char *text,
                 const PlaitExpression *expression,
                 const PlaitExpressionRows *rows)
{
  g_auto (GStrv) unseen = expression != NULL ? plait_expression_dup_unseen_fields (expression)
                                             : NULL;
  g_autoptr (GString) records = g_string_new ("[");

  if (unseen != NULL && unseen[0] == NULL)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (rows->rows); i++)
    if (!plait_span_is_absent (get_first_row (rows->rows[i])))
      plait_build_element (records, get_first_row (rows->rows[i]));
  g_string_append_c (records, ']');

  g_auto (GStrv) names = plait_bare_names_list (text, plait_span_of_string (records));
  const char *name = unseen == NULL ? names[0] : NULL;

  for (guint i = 0; unseen != NULL && unseen[i] != NULL && name == NULL; i++)
    name = plait_bare_names_find ((const char *const *) names, unseen[i]);
  if (name == NULL)
    return NULL;

  sample->mended = plait_bare_names_quote (text, plait_span_of_string (records));
  return plait_bare_name_advise (name);
}

void
plait_sample_take (PlaitSample *sample, PlaitSettingRow *row)
{
  PlaitExpressionRows rows = plait_setting_row_get_expression_rows (row);
  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (plait_setting_row_get_pipeline (row), "params"),
    .both_inputs = rows.both_inputs,
    .has_it = rows.has_it,
  };
  g_autofree char *text = plait_json_dup_text (plait_setting_row_get_value (row));
  gboolean is_condition = (plait_setting_row_get_setting (row)->flags & PLAIT_SETTING_CONDITION) !=
                          0;

  *sample = (PlaitSample){ 0 };
  if (text == NULL)
    return;

  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &scope, &sample->fault,
                                                                     NULL);
  g_autofree char *value = expression != NULL ? describe_value (expression, &rows,
                                                                follows_steps (row), is_condition)
                                              : NULL;

  sample->note = advise_on_names (sample, text, expression, &rows);
  if (sample->note == NULL)
    sample->note = g_steal_pointer (&value);
}

void
plait_sample_clear (PlaitSample *sample)
{
  g_clear_pointer (&sample->note, g_free);
  g_clear_pointer (&sample->mended, g_free);
}
