/* An expression, with its fault marked, or else its value on the first record. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/expr/expression.h"
#include "engine/expr/vocabulary.h"
#include "engine/inspect/field-paths.h"
#include "engine/inspect/port-settings.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/expression-view.h"
#include "ui/widgets/controls.h"

#define ONE_LINE_HEIGHT 34

typedef struct
{
  GtkWidget *call_help; /* NULL until it is first needed. */
} Expression;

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

static PlaitExpressionRows
get_rows (gpointer data)
{
  PlaitSettingRow *row = data;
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

/* For the pointer. It is no stop for the Tab key, since the keyboard has Ctrl+Space. */
static GtkWidget *
insert_button_new (GtkWidget *view)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Insert…"));

  gtk_widget_set_focusable (button, FALSE);
  gtk_widget_set_tooltip_text (button, _ ("List the Fields and Functions (Ctrl+Space)"));
  g_signal_connect_object (button, "clicked", G_CALLBACK (plait_expression_view_list_words), view,
                           G_CONNECT_SWAPPED);
  return button;
}

/* Describes the function whose brackets the cursor is in. It stays when the focus leaves, so that
 * nothing moves from under a click. */
static void
follow_cursor (PlaitSettingRow *row)
{
  Expression *self = plait_setting_row_get_state (row);
  GtkWidget *view = gtk_scrolled_window_get_child (plait_setting_row_get_control (row));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextIter start;
  GtkTextIter cursor;

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));

  g_autofree char *typed = gtk_text_iter_get_text (&start, &cursor);
  const PlaitFunctionInfo *function = plait_expression_find_open_call (typed);

  if (self->call_help == NULL)
    {
      self->call_help = plait_paragraph_new (NULL, "caption");
      gtk_box_append (GTK_BOX (row), self->call_help);
    }

  gtk_widget_set_visible (self->call_help, function != NULL);
  if (function == NULL)
    return;

  g_autofree char *markup = g_markup_printf_escaped ("<tt><b>%s</b></tt>\n%s", function->signature,
                                                     _ (function->help));

  gtk_label_set_markup (GTK_LABEL (self->call_help), markup);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  GtkWidget *view = plait_expression_view_new (get_rows, row);

  plait_text_area_bind (row, view);
  plait_setting_row_connect (row, gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)),
                             "notify::cursor-position", G_CALLBACK (follow_cursor));
  plait_setting_row_add_action (row, insert_button_new (view));
  /* The scroller never scrolls: it lets the view wrap to any width, and grow with its lines. */
  gtk_widget_set_size_request (view, -1, ONE_LINE_HEIGHT);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy",
                       GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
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

/* NULL while there is no record to try it on. */
static char *
describe_value (PlaitExpression *expression, const PlaitExpressionRows *rows)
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
      return g_strdup_printf (_ ("Not in the first input record: %s"), shown);
    }

  if (error != NULL)
    return g_strdup_printf (rows->both_inputs ? _ ("It fails on the first rows of A and B: %s")
                                              : _ ("It fails on the first input record: %s"),
                            error->message);

  shown = plait_message_excerpt (value);
  if (rows->has_it && rows->it->name != NULL)
    {
      g_autofree char *name = plait_message_excerpt (plait_span_of_text (rows->it->name));

      return g_strdup_printf (_ ("For “%s” in the first input record: %s"), name, shown);
    }

  return g_strdup_printf (rows->both_inputs ? _ ("On the first rows of A and B: %s")
                                            : _ ("On the first input record: %s"),
                          shown);
}

static void
update (PlaitSettingRow *row)
{
  PlaitPipeline *pipeline = plait_setting_row_get_pipeline (row);
  PlaitExpressionRows rows = get_rows (row);
  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (pipeline, "params"),
    .both_inputs = rows.both_inputs,
    .has_it = rows.has_it,
  };
  g_autofree char *text = plait_json_dup_text (plait_setting_row_get_value (row));
  g_autoptr (PlaitExpression) expression = NULL;
  g_autofree char *note = NULL;
  GtkWidget *view = gtk_scrolled_window_get_child (plait_setting_row_get_control (row));
  guint column = 0;

  if (text != NULL)
    expression = plait_expression_compile (text, &scope, &column, NULL);
  plait_expression_view_mark_error (PLAIT_EXPRESSION_VIEW (view), expression == NULL ? column : 0);

  if (expression != NULL)
    note = describe_value (expression, &rows);
  else if (text == NULL && plait_setting_row_get_scope (row).list != NULL)
    note = plait_setting_row_describe_default (row);
  plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, note);
}

const PlaitEditor plait_expression_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .state_size = sizeof (Expression),
  .build = build,
  .show = plait_text_area_show,
  .update = update,
};
