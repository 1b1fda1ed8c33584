/* A condition, as rows of field, comparison and value, or as the text of its expression. Only an
 * edit changes the setting: opening it, or going from one to the other, never does. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/dialogs/condition-line.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/expression-editor.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"

/* More are easier to read as text, and slow to make. */
#define MAX_ROWS 30

#define MAX_SPELLED_CHARACTERS 300

typedef struct
{
  PlaitExpressionEditor text;
  PlaitConditionRows *rows; /* NULL while it is shown as text. */
  gboolean wants_text;

  GtkWidget *builder;
  GtkWidget *joiner;
  GtkWidget *lines;
  GtkWidget *add;
  GtkWidget *spelling;
  GtkWidget *switcher;
} Condition;

/* The rows that say what the setting does, or NULL. */
static PlaitConditionRows *
parse (PlaitSettingRow *row)
{
  PlaitSpan given = plait_setting_row_get_given (row);
  g_autofree char *text = plait_json_dup_text (given);
  g_autoptr (PlaitConditionRows) rows = plait_condition_rows_parse (text);

  return rows != NULL && rows->rows->len <= MAX_ROWS ? g_steal_pointer (&rows) : NULL;
}

static void
store (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);
  g_autofree char *text = plait_condition_rows_format (self->rows);
  g_autofree char *before = plait_json_dup_text (plait_setting_row_get_given (row));
  g_autoptr (PlaitConditionRows) earlier = plait_condition_rows_parse (before);
  g_autofree char *respelled = earlier != NULL ? plait_condition_rows_format (earlier) : NULL;

  /* A row that is not filled in is no reason to respell the others. */
  if (g_strcmp0 (text, respelled) != 0)
    plait_setting_row_set_text (row, text);
  plait_setting_row_refresh (row);
}

static void
remove_lines (Condition *self)
{
  if (gtk_widget_get_focus_child (self->lines) != NULL)
    gtk_widget_grab_focus (self->add);
  while (gtk_widget_get_first_child (self->lines) != NULL)
    gtk_box_remove (GTK_BOX (self->lines), gtk_widget_get_first_child (self->lines));
}

static void on_removed (PlaitSettingRow *row, GtkWidget *line);

static void
add_line (PlaitSettingRow *row, Condition *self, guint index)
{
  GtkWidget *line = plait_condition_line_new (row, self->rows->rows->pdata[index], index + 1);

  plait_setting_row_connect (row, line, "changed", G_CALLBACK (store));
  plait_setting_row_connect (row, line, "removed", G_CALLBACK (on_removed));
  gtk_box_append (GTK_BOX (self->lines), line);
}

static void
add_lines (PlaitSettingRow *row, Condition *self)
{
  if (self->rows->rows->len == 0 &&
      (plait_setting_row_get_setting (row)->flags & PLAIT_SETTING_REQUIRED) != 0)
    plait_condition_rows_add (self->rows, NULL, PLAIT_COMPARISON_IS, NULL);
  for (guint i = 0; i < self->rows->rows->len; i++)
    add_line (row, self, i);
}

static void
on_removed (PlaitSettingRow *row, GtkWidget *line)
{
  Condition *self = plait_setting_row_get_state (row);
  guint index = 0;

  while ((line = gtk_widget_get_prev_sibling (line)) != NULL)
    index++;

  gtk_widget_set_sensitive (self->add, TRUE);
  remove_lines (self);
  g_ptr_array_remove_index (self->rows->rows, index);
  add_lines (row, self);
  store (row);
}

static void
on_add (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);

  plait_condition_rows_add (self->rows, NULL, PLAIT_COMPARISON_IS, NULL);
  add_line (row, self, self->rows->rows->len - 1);
  gtk_widget_set_visible (self->lines, TRUE);
  plait_focus_first (gtk_widget_get_last_child (self->lines));
  plait_setting_row_refresh (row);
}

static void
on_joiner_selected (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);
  gboolean needs_any = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->joiner)) == 1;

  if (self->rows == NULL || self->rows->needs_any == needs_any)
    return;

  self->rows->needs_any = needs_any;
  store (row);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  Condition *self = plait_setting_row_get_state (row);

  remove_lines (self);
  g_clear_pointer (&self->rows, plait_condition_rows_free);
  self->rows = self->wants_text ? NULL : parse (row);

  gtk_widget_set_visible (self->builder, self->rows != NULL);
  gtk_widget_set_visible (self->text.area, self->rows == NULL);
  if (self->rows == NULL)
    {
      plait_expression_editor_show (row, value);
      return;
    }

  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->joiner), self->rows->needs_any);
  add_lines (row, self);
}

static void
on_switch (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);

  self->wants_text = self->rows != NULL;
  gtk_widget_grab_focus (self->switcher);
  show (row, plait_setting_row_get_given (row));
  plait_setting_row_refresh (row);
  plait_focus_first (plait_setting_row_get_control (row));
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);
  const char *joiners[] = { _ ("All of these must be true"), _ ("Any of these must be true"),
                            NULL };
  g_autofree char *joiner = g_strdup_printf (_ ("%s, all or any"),
                                             plait_setting_row_get_name (row));
  g_autofree char *adding = g_strdup_printf (_ ("Add to %s"), plait_setting_row_get_name (row));
  GtkWidget *area = plait_expression_editor_build (row);

  self->joiner = plait_drop_down_new (gtk_string_list_new (joiners));
  plait_name_control (self->joiner, joiner);
  plait_setting_row_connect (row, self->joiner, "notify::selected",
                             G_CALLBACK (on_joiner_selected));

  self->add = plait_add_button_new (_ ("Add Condition"), adding);
  gtk_widget_add_css_class (self->add, "flat");
  gtk_widget_add_css_class (self->add, "row-action");
  plait_setting_row_connect (row, self->add, "clicked", G_CALLBACK (on_add));

  self->spelling = plait_filling_line_new (NULL, "condition-text");
  gtk_label_set_xalign (GTK_LABEL (self->spelling), 1);
  self->switcher = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (NULL), NULL);
  plait_setting_row_connect (row, self->switcher, "clicked", G_CALLBACK (on_switch));
  plait_setting_row_add_action (row, self->switcher);

  self->lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  self->builder = plait_vbox_new (8, self->joiner, self->lines,
                                  plait_hbox_new (12, self->add, self->spelling, NULL), NULL);
  return plait_vbox_new (0, self->builder, area, NULL);
}

static void
update_rows (PlaitSettingRow *row, Condition *self)
{
  g_autofree char *text = plait_json_dup_text (plait_setting_row_get_given (row));
  g_autofree char *excerpt = plait_message_shorten (plait_span_of_text (text != NULL ? text : ""),
                                                    MAX_SPELLED_CHARACTERS);
  guint n_rows = self->rows->rows->len;

  for (GtkWidget *line = gtk_widget_get_first_child (self->lines); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    plait_condition_line_update (PLAIT_CONDITION_LINE (line));

  gtk_widget_set_visible (self->joiner, n_rows > 1);
  gtk_widget_set_visible (self->lines, n_rows > 0);
  gtk_widget_set_sensitive (self->add, n_rows < MAX_ROWS);
  gtk_label_set_text (GTK_LABEL (self->spelling), excerpt);
  gtk_widget_set_tooltip_text (self->spelling, excerpt);

  /* The setting's own help gives a formula. */
  if (n_rows == 0 && (plait_setting_row_get_setting (row)->flags & PLAIT_SETTING_BOTH_INPUTS) != 0)
    plait_setting_row_set_note (
        row, PLAIT_NOTE_PLAIN,
        _ ("A condition compares a field of A with a field of B, or with a value."));

  for (guint i = 0; i < n_rows; i++)
    if (!plait_condition_row_is_complete (self->rows->rows->pdata[i]))
      plait_setting_row_set_note (row, PLAIT_NOTE_PLAIN, _ ("A row counts once it is filled in."));
}

static void
update (PlaitSettingRow *row)
{
  Condition *self = plait_setting_row_get_state (row);
  g_autoptr (PlaitConditionRows) fitting = self->rows == NULL ? parse (row) : NULL;
  gboolean can_switch = self->rows != NULL || fitting != NULL;
  const char *label = self->rows != NULL ? _ ("Edit as Text") : _ ("Edit as Rows");

  plait_expression_editor_update (row);
  if (self->rows != NULL)
    update_rows (row, self);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->switcher))), label);
  plait_name_control (self->switcher, label);
  gtk_widget_set_sensitive (self->switcher, can_switch);
  gtk_widget_set_tooltip_text (
      self->switcher,
      can_switch
          ? NULL
          : _ ("Rows compare fields with values, and join them all by “and” or all by “or”."));
}

static void
clear (gpointer state)
{
  Condition *self = state;

  g_clear_pointer (&self->rows, plait_condition_rows_free);
}

const PlaitEditor plait_condition_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .state_size = sizeof (Condition),
  .build = build,
  .show = show,
  .update = update,
  .clear = clear,
};
