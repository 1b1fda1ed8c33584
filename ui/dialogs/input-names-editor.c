/* A name for each of the node's inputs. An empty entry stands for the default that it shows. */
#include <glib/gi18n.h>

#include "engine/pipeline/input-names.h"
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

typedef struct
{
  GtkGrid *grid;
  int count;
} Names;

static GtkEditable *
get_entry (Names *self, int index)
{
  return GTK_EDITABLE (gtk_grid_get_child_at (self->grid, 1, index));
}

static void
on_changed (PlaitSettingRow *row)
{
  Names *self = plait_setting_row_get_state (row);
  g_autofree const char **names = g_new0 (const char *, self->count + 1);

  for (int i = 0; i < self->count; i++)
    names[i] = gtk_editable_get_text (get_entry (self, i));
  plait_setting_row_set_texts (row, names);
}

static void
add_entry (PlaitSettingRow *row, Names *self, const PlaitNode *node, const PlaitPort *port)
{
  g_autofree char *name = g_strdup_printf (_ ("Name of input %s"), port->label);
  GtkWidget *entry = plait_entry_new (name);

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry),
                                  plait_node_get_default_input_name (node, port->name));
  plait_setting_row_connect (row, entry, "changed", G_CALLBACK (on_changed));
  gtk_grid_attach (self->grid, plait_paragraph_new (port->label, "dim-label"), 0, self->count, 1,
                   1);
  gtk_grid_attach (self->grid, entry, 1, self->count, 1, 1);
  self->count++;
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  const PlaitNode *node = plait_node_draft_get_node (plait_setting_row_get_draft (row));
  Names *self = plait_setting_row_get_state (row);

  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, NULL);
  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (node->ports.inputs, i);

      if (port->role != PLAIT_PORT_FREE)
        add_entry (row, self, node, port);
    }

  return GTK_WIDGET (self->grid);
}

static void
show (PlaitSettingRow *row, PlaitSpan value)
{
  Names *self = plait_setting_row_get_state (row);

  for (int i = 0; i < self->count; i++)
    plait_entry_show_value (get_entry (self, i), plait_json_element (value, i));
}

const PlaitEditor plait_input_names_editor = {
  .state_size = sizeof (Names),
  .build = build,
  .show = show,
};
