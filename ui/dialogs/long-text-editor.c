/* Text of many lines. */
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define MIN_HEIGHT 72
#define MAX_HEIGHT 220

static void
on_changed (PlaitSettingRow *row, GtkTextBuffer *buffer)
{
  g_autofree char *text = plait_text_buffer_dup_text (buffer);

  plait_setting_row_set_text (row, text[0] != '\0' ? text : NULL);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  GtkWidget *view = gtk_scrolled_window_get_child (plait_setting_row_get_control (row));

  plait_text_buffer_show_value (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), value);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "accepts-tab", FALSE,
                                  NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height",
                                      MIN_HEIGHT, "max-content-height", MAX_HEIGHT,
                                      "propagate-natural-height", TRUE, NULL);

  plait_name_control (view, plait_setting_row_get_name (row));
  plait_setting_row_connect (row, gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "changed",
                             G_CALLBACK (on_changed));
  plait_text_view_measure_edits (GTK_TEXT_VIEW (view));
  gtk_widget_add_css_class (scroller, "text-area");
  return scroller;
}

const PlaitEditor plait_long_text_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .build = build,
  .show = show,
};
