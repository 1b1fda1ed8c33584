/* Text of many lines. */
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define MIN_HEIGHT 72
#define MAX_HEIGHT 220

typedef struct
{
  GtkTextBuffer *buffer;
} LongText;

static void
on_changed (PlaitSettingRow *row, GtkTextBuffer *buffer)
{
  g_autofree char *text = plait_text_buffer_dup_text (buffer);

  plait_setting_row_set_text (row, text[0] != '\0' ? text : NULL);
}

static GtkWidget *
build (PlaitSettingRow *row, gpointer state)
{
  GtkWidget *view = gtk_text_view_new ();
  GtkWidget *scroller = gtk_scrolled_window_new ();
  LongText *self = state;

  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  gtk_text_view_set_monospace (GTK_TEXT_VIEW (view), TRUE);
  gtk_text_view_set_accepts_tab (GTK_TEXT_VIEW (view), FALSE);
  plait_name_control (view, plait_setting_row_get_name (row));
  plait_setting_row_connect (row, self->buffer, "changed", G_CALLBACK (on_changed));

  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), view);
  gtk_scrolled_window_set_min_content_height (GTK_SCROLLED_WINDOW (scroller), MIN_HEIGHT);
  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (scroller), MAX_HEIGHT);
  gtk_scrolled_window_set_propagate_natural_height (GTK_SCROLLED_WINDOW (scroller), TRUE);
  gtk_widget_add_css_class (scroller, "text-area");
  return scroller;
}

static void
show (PlaitSettingRow *row, gpointer state, PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);
  LongText *self = state;

  gtk_text_buffer_set_text (self->buffer, text != NULL ? text : "", -1);
}

const PlaitEditor plait_long_text_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .state_size = sizeof (LongText),
  .build = build,
  .show = show,
};
