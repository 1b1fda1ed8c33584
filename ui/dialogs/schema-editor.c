/* One of the pipeline's schemas, or a new one from a file. */
#include <glib/gi18n.h>

#include "engine/inspect/schemas.h"
#include "engine/pipeline/members.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/schema-import.h"
#include "ui/widgets/controls.h"

static void
on_selected (PlaitSettingRow *row, GParamSpec *property, GtkDropDown *control)
{
  const char *name = gtk_string_object_get_string (gtk_drop_down_get_selected_item (control));

  plait_setting_row_set_text (row, gtk_drop_down_get_selected (control) > 0 ? name : NULL);
}

static void
on_imported (PlaitSettingRow *row, const char *path, const char *schema)
{
  g_autofree char *name = plait_schema_dup_free_name (plait_setting_row_get_pipeline (row), path);

  plait_node_draft_add_schema (plait_setting_row_get_draft (row), name,
                               plait_span_of_text (schema));
  plait_setting_row_set_text (row, name);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  g_autofree char *name = g_strdup_printf (_ ("Import %s"), plait_setting_row_get_name (row));
  GtkWidget *import = plait_schema_import_new (plait_setting_row_get_pipeline (row), name);
  GtkStringList *names = gtk_string_list_new ((const char *const[]){ C_ ("schema", "None"), NULL });

  plait_setting_row_connect (row, import, "imported", G_CALLBACK (on_imported));
  plait_setting_row_add_action (row, import);
  return plait_setting_row_bind (row, plait_drop_down_new (names), "notify::selected",
                                 G_CALLBACK (on_selected));
}

/* Finds @name among the items after "None", or adds it. A draft never removes a schema. */
static guint
ensure_item (GtkDropDown *control, const char *name)
{
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (control));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (names));

  for (guint i = 1; i < count; i++)
    if (g_str_equal (gtk_string_list_get_string (names, i), name))
      return i;

  gtk_string_list_append (names, name);
  return count;
}

static void
update (PlaitSettingRow *row)
{
  g_auto (GStrv) names = plait_members_dup_names (
      plait_pipeline_get_member (plait_setting_row_get_pipeline (row), "schemas"));
  g_autofree char *chosen = plait_json_dup_text (plait_setting_row_get_value (row));
  GtkDropDown *control = plait_setting_row_get_control (row);

  for (guint i = 0; names[i] != NULL; i++)
    ensure_item (control, names[i]);
  gtk_drop_down_set_selected (control, chosen != NULL ? ensure_item (control, chosen) : 0);
}

const PlaitEditor plait_schema_editor = {
  .build = build,
  .update = update,
};
