/* One of the pipeline's schemas, or a new one from a file. */
#include <glib/gi18n.h>

#include "engine/inspect/schemas.h"
#include "engine/pipeline/members.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/schema-import.h"
#include "ui/widgets/controls.h"

typedef struct
{
  GtkDropDown *control;
  GtkStringList *names; /* After an item for none. A draft only ever adds to them. */
} Schemas;

static void
on_selected (PlaitSettingRow *row)
{
  Schemas *self = plait_setting_row_get_state (row);
  guint selected = gtk_drop_down_get_selected (self->control);

  plait_setting_row_set_text (row, selected > 0 ? gtk_string_list_get_string (self->names, selected)
                                                : NULL);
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
build (PlaitSettingRow *row, gpointer state)
{
  g_autofree char *name = g_strdup_printf (_ ("Import %s"), plait_setting_row_get_name (row));
  GtkWidget *import = plait_schema_import_new (plait_setting_row_get_pipeline (row), name);
  Schemas *self = state;

  plait_setting_row_connect (row, import, "imported", G_CALLBACK (on_imported));
  plait_setting_row_add_action (row, import);

  self->names = gtk_string_list_new ((const char *const[]){ C_ ("schema", "None"), NULL });
  self->control =
      GTK_DROP_DOWN (plait_drop_down_new (self->names, plait_setting_row_get_name (row)));
  plait_setting_row_connect (row, self->control, "notify::selected", G_CALLBACK (on_selected));
  return GTK_WIDGET (self->control);
}

/* Finds @name among the items, or adds it. */
static guint
ensure_item (Schemas *self, const char *name)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->names));

  for (guint i = 1; i < count; i++)
    if (g_str_equal (gtk_string_list_get_string (self->names, i), name))
      return i;

  gtk_string_list_append (self->names, name);
  return count;
}

static void
update (PlaitSettingRow *row, gpointer state)
{
  g_auto (GStrv) names = plait_members_dup_names (
      plait_pipeline_get_member (plait_setting_row_get_pipeline (row), "schemas"));
  g_autofree char *chosen = plait_json_dup_text (plait_setting_row_get_value (row));
  Schemas *self = state;

  for (guint i = 0; names[i] != NULL; i++)
    ensure_item (self, names[i]);
  gtk_drop_down_set_selected (self->control, chosen != NULL ? ensure_item (self, chosen) : 0);
}

const PlaitEditor plait_schema_editor = {
  .state_size = sizeof (Schemas),
  .build = build,
  .update = update,
};
