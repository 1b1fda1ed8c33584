/* The settings that are typed with commas between their parts: a list of values on one line, and
 * sets of texts on a line each. */
#include <glib/gi18n.h>

#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/entry-column.h"
#include "ui/dialogs/value-line.h"
#include "ui/widgets/controls.h"

static void
on_values_changed (PlaitSettingRow *row, GtkEditable *entry)
{
  g_autofree char *json = plait_value_line_parse (gtk_editable_get_text (entry),
                                                  PLAIT_LINE_OF_VALUES);

  plait_setting_row_set (row, plait_span_of_text (json));
}

static GtkWidget *
build_values (PlaitSettingRow *row)
{
  return plait_setting_row_bind (row, plait_entry_new (plait_setting_row_get_name (row)), "changed",
                                 G_CALLBACK (on_values_changed));
}

static void
show_values (PlaitSettingRow *row, PlaitSpan value)
{
  g_autofree char *line = plait_value_line_format (value, PLAIT_LINE_OF_VALUES);

  gtk_editable_set_text (plait_setting_row_get_control (row), line);
}

const PlaitEditor plait_values_editor = {
  .build = build_values,
  .show = show_values,
};

static void
on_sets_changed (PlaitSettingRow *row, PlaitEntryColumn *column)
{
  const GPtrArray *entries = plait_entry_column_get_entries (column);
  g_autoptr (GString) sets = g_string_new ("[");

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *set = plait_value_line_parse (gtk_editable_get_text (entries->pdata[i]),
                                                     PLAIT_LINE_OF_TEXTS);

      if (set != NULL)
        plait_build_element (sets, plait_span_of_text (set));
    }

  g_string_append_c (sets, ']');
  plait_setting_row_set (row, g_str_equal (sets->str, "[]") ? PLAIT_ABSENT
                                                            : plait_span_of_string (sets));
}

static void
on_entry_added (PlaitSettingRow *row, GtkEntry *entry)
{
  gtk_entry_set_placeholder_text (entry, _ ("Two or more, with commas between"));
}

static GtkWidget *
build_sets (PlaitSettingRow *row)
{
  PlaitEntryColumn *column = plait_entry_column_new (plait_setting_row_get_name (row), 1);

  plait_setting_row_connect (row, column, "changed", G_CALLBACK (on_sets_changed));
  plait_setting_row_connect (row, column, "entry-added", G_CALLBACK (on_entry_added));
  plait_setting_row_add_action (row, plait_entry_column_make_add_button (column));
  return GTK_WIDGET (column);
}

static void
show_sets (PlaitSettingRow *row, PlaitSpan value)
{
  g_autoptr (GString) lines = g_string_new ("[");

  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    {
      g_autofree char *line = plait_value_line_format (iter.value, PLAIT_LINE_OF_TEXTS);

      plait_build_comma (lines);
      plait_build_text (lines, plait_span_of_text (line));
    }

  plait_entry_column_show (plait_setting_row_get_control (row),
                           plait_span_of_string (g_string_append_c (lines, ']')));
}

const PlaitEditor plait_text_sets_editor = {
  .layout = PLAIT_LAYOUT_UNDER,
  .build = build_sets,
  .show = show_sets,
};
