#include "ui/dialogs/run-rows.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file-chooser.h"

#define PARTS_KEY "parts"

typedef struct
{
  PlaitRunValue *value;
  PlaitPipeline *pipeline;
  GtkWidget *entry;
  GtkWidget *fault;
} Parts;

static Parts *
get_parts (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (row), PARTS_KEY);
}

static void
on_changed (GtkEditable *entry, PlaitRunValue *value)
{
  plait_run_value_give (value, gtk_editable_get_text (entry));
}

static void
on_chosen (GtkWidget *row, const char *const *paths)
{
  const Parts *parts = get_parts (row);

  if (paths != NULL && plait_check_file_name (row, parts->pipeline, paths[0]))
    {
      g_autofree char *spelled = plait_pipeline_spell_path (parts->pipeline, paths[0]);

      plait_entry_take_pick (parts->entry, spelled);
    }
}

static void
on_choose (GtkWidget *row)
{
  const Parts *parts = get_parts (row);

  plait_choose_file_like (row, parts->pipeline, gtk_editable_get_text (GTK_EDITABLE (parts->entry)),
                          parts->value->kind == PLAIT_RUN_VALUE_OUTPUT ? PLAIT_SETTING_OUTPUT_FILE
                                                                       : PLAIT_SETTING_INPUT_FILE,
                          parts->value->name, on_chosen);
}

GtkWidget *
plait_value_row_new (PlaitRunValue *value, PlaitPipeline *pipeline)
{
  Parts parts = { value, pipeline, plait_entry_new (value->title),
                  plait_paragraph_new (NULL, "caption") };
  GtkWidget *controls = plait_linked_box_new (parts.entry);
  GtkWidget *row = plait_vbox_new (6, plait_filling_line_new (value->title, NULL), controls,
                                   parts.fault, NULL);

  g_object_set_data_full (G_OBJECT (row), PARTS_KEY, g_memdup2 (&parts, sizeof parts), g_free);
  gtk_widget_add_css_class (row, "setting-row");
  gtk_widget_add_css_class (parts.fault, "error");
  gtk_editable_set_text (GTK_EDITABLE (parts.entry),
                         value->given != NULL ? value->given : value->own);
  g_signal_connect (parts.entry, "changed", G_CALLBACK (on_changed), value);

  if (value->kind != PLAIT_RUN_VALUE_PARAM)
    {
      g_autofree char *name = g_strdup_printf (_ ("Choose a file for “%s”"), value->title);
      GtkWidget *button = plait_icon_button_new ("document-open-symbolic", name);

      gtk_widget_remove_css_class (button, "flat");
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_choose), row);
      gtk_box_append (GTK_BOX (controls), button);
    }

  return row;
}

GtkEditable *
plait_value_row_get_entry (GtkWidget *row)
{
  return GTK_EDITABLE (get_parts (row)->entry);
}

void
plait_value_row_set_fault (GtkWidget *row, const char *fault)
{
  const Parts *parts = get_parts (row);

  gtk_label_set_text (GTK_LABEL (parts->fault), fault != NULL ? fault : "");
  gtk_widget_set_visible (parts->fault, fault != NULL);
  plait_set_style (parts->entry, "error", fault != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (parts->entry),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, fault != NULL ? fault : "",
                                  -1);
}

static const char *
describe_state (const char *path, gboolean exists)
{
  if (strstr (path, PLAIT_VALUE_PLACE) != NULL)
    return exists ? _ ("A file for each value. Some exist, and may be replaced")
                  : _ ("A new file for each value");
  return exists ? _ ("Exists, and will be replaced") : _ ("New file");
}

GtkWidget *
plait_output_row_new (const char *path, const char *folder, gboolean exists)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  const char *inside = plait_file_name_inside (plain, folder);
  g_autofree char *shown =
      plait_message_shorten (plait_span_of_text (inside != NULL ? inside : plain), G_MAXSIZE);
  g_autofree char *name = g_strjoin (", ", shown, describe_state (path, exists), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_from_string ("0 -1 insert-hyphens false");
  GtkWidget *title = plait_paragraph_new (shown, NULL);
  GtkWidget *state = plait_paragraph_new (describe_state (path, exists), "caption");
  GtkWidget *lines = plait_vbox_new (2, title, state, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "activatable", FALSE, NULL);

  g_object_set (title, "attributes", attributes, "max-width-chars", 1, NULL);
  gtk_label_set_max_width_chars (GTK_LABEL (state), 1);
  gtk_widget_add_css_class (state, exists ? "warning" : "dim-label");
  gtk_widget_add_css_class (lines, "setting-row");
  plait_name_control (row, name);
  return row;
}
