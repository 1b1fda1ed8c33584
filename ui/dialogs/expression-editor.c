/* An expression, with its fault marked, or else its value on the first record. */
#include "ui/dialogs/expression-editor.h"

#include <glib/gi18n.h>

#include "engine/expr/vocabulary.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/expression-sample.h"
#include "ui/dialogs/insert-popover.h"
#include "ui/widgets/controls.h"

#define ONE_LINE_HEIGHT 34

static GtkTextBuffer *
get_buffer (PlaitExpressionEditor *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
}

static PlaitExpressionRows
get_rows (gpointer row)
{
  return plait_setting_row_get_expression_rows (row);
}

static void
on_changed (PlaitSettingRow *row, GtkTextBuffer *buffer)
{
  g_autofree char *text = plait_text_buffer_dup_text (buffer);

  plait_setting_row_set_text (row, text[0] != '\0' ? text : NULL);
}

static void
on_mend (PlaitSettingRow *row)
{
  PlaitExpressionEditor *self = plait_setting_row_get_state (row);
  g_auto (PlaitSample) sample = { 0 };

  plait_sample_take (&sample, row);
  gtk_widget_grab_focus (self->view);
  if (sample.mended != NULL)
    gtk_text_buffer_set_text (get_buffer (self), sample.mended, -1);
}

/* Describes the function whose brackets the cursor is in. It stays when the focus leaves, so that
 * nothing moves from under a click. */
static void
follow_cursor (PlaitSettingRow *row)
{
  PlaitExpressionEditor *self = plait_setting_row_get_state (row);
  GtkTextBuffer *buffer = get_buffer (self);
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

GtkWidget *
plait_expression_editor_build (PlaitSettingRow *row)
{
  PlaitExpressionEditor *self = plait_setting_row_get_state (row);

  self->view = plait_expression_view_new (get_rows, row);
  plait_name_control (self->view, plait_setting_row_get_name (row));
  plait_setting_row_connect (row, get_buffer (self), "changed", G_CALLBACK (on_changed));
  plait_setting_row_connect (row, get_buffer (self), "notify::cursor-position",
                             G_CALLBACK (follow_cursor));

  self->mend = gtk_button_new_with_label (_ ("Add Backticks"));
  plait_name_control (self->mend, _ ("Add Backticks"));
  plait_setting_row_connect (row, self->mend, "clicked", G_CALLBACK (on_mend));
  plait_setting_row_add_action (row, self->mend);
  self->insert = plait_hbox_new (0, plait_insert_button_new (PLAIT_EXPRESSION_VIEW (self->view)),
                                 NULL);
  plait_setting_row_add_action (row, self->insert);

  /* The scroller never scrolls: it lets the view wrap to any width, and grow with its lines. */
  gtk_widget_set_size_request (self->view, -1, ONE_LINE_HEIGHT);
  self->area = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                             GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  return self->area;
}

void
plait_expression_editor_show (PlaitSettingRow *row, PlaitSpan value)
{
  GtkTextBuffer *buffer = get_buffer (plait_setting_row_get_state (row));

  g_signal_handlers_block_by_func (buffer, on_changed, row);
  plait_text_buffer_show_value (buffer, value);
  g_signal_handlers_unblock_by_func (buffer, on_changed, row);
}

void
plait_expression_editor_update (PlaitSettingRow *row)
{
  PlaitExpressionEditor *self = plait_setting_row_get_state (row);
  gboolean is_shown = gtk_widget_get_visible (self->area);
  g_auto (PlaitSample) sample = { 0 };

  plait_sample_take (&sample, row);
  if (plait_span_is_absent (plait_setting_row_get_value (row)) &&
      plait_setting_row_get_scope (row).list != NULL)
    sample.note = plait_setting_row_describe_default (row);

  plait_expression_view_mark_error (PLAIT_EXPRESSION_VIEW (self->view), sample.fault);
  plait_setting_row_set_note (row, sample.mended != NULL ? PLAIT_NOTE_PROBLEM : PLAIT_NOTE_PLAIN,
                              sample.note);
  gtk_widget_set_visible (self->mend, is_shown && sample.mended != NULL);
  gtk_widget_set_visible (self->insert, is_shown && sample.mended == NULL);
  if (!is_shown && self->call_help != NULL)
    gtk_widget_set_visible (self->call_help, FALSE);
}

const PlaitEditor plait_expression_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .state_size = sizeof (PlaitExpressionEditor),
  .build = plait_expression_editor_build,
  .show = plait_expression_editor_show,
  .update = plait_expression_editor_update,
};
