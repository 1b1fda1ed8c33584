#include "ui/table/table-edit.h"

#include "engine/inspect/port-settings.h"
#include "engine/record/build.h"
#include "ui/graph/follow.h"

/* The port of a node at which the next thing is added. It owns its texts. */
typedef struct
{
  char *id;
  char *port;
  gboolean is_input;
  gboolean is_branch; /* The wires that leave it stay as they are. */
} Place;

static void
clear_place (Place *place)
{
  g_free (place->id);
  g_free (place->port);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Place, clear_place)

PlaitTableEdit *
plait_table_edit_new_node (const char *type_name)
{
  PlaitTableEdit *edit = g_new0 (PlaitTableEdit, 1);

  edit->type_name = g_strdup (type_name);
  edit->json = g_string_new ("{");
  return edit;
}

PlaitTableEdit *
plait_table_edit_new_step (const char *op)
{
  PlaitTableEdit *edit = plait_table_edit_new_node (NULL);

  plait_build_text_member (edit->json, "op", op);
  return edit;
}

PlaitTableEdit *
plait_table_edit_copy (const PlaitTableEdit *edit)
{
  PlaitTableEdit *copy = plait_table_edit_new_node (edit->type_name);

  g_string_assign (copy->json, edit->json->str);
  copy->label = g_strdup (edit->label);
  copy->column = g_strdup (edit->column);
  copy->changes_rows = edit->changes_rows;
  copy->first = edit->first != NULL ? plait_table_edit_copy (edit->first) : NULL;
  copy->is_branch = edit->is_branch;
  copy->other = edit->other != NULL ? plait_port_records_ref (edit->other) : NULL;
  return copy;
}

void
plait_table_edit_free (PlaitTableEdit *edit)
{
  g_free (edit->type_name);
  g_string_free (edit->json, TRUE);
  g_free (edit->label);
  g_free (edit->column);
  g_clear_pointer (&edit->other, plait_port_records_unref);
  g_clear_pointer (&edit->first, plait_table_edit_free);
  g_free (edit);
}

gboolean
plait_table_is_editable (const PlaitPipeline *pipeline, const PlaitListing *listing)
{
  return listing->lines == NULL &&
         plait_pipeline_find_node (pipeline, listing->records->node->id) != NULL;
}

gboolean
plait_table_feeds_any (const PlaitPipeline *pipeline, const PlaitListing *listing)
{
  const PlaitPortRecords *records = listing->records;

  for (guint i = 0; !records->is_input && i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const GPtrArray *wires = plait_pipeline_get_node (pipeline, i)->wires;

      for (guint w = 0; w < wires->len; w++)
        {
          const PlaitWire *wire = g_ptr_array_index (wires, w);

          if (g_str_equal (wire->from_node, records->node->id) &&
              g_str_equal (wire->from_port, records->port->name))
            return TRUE;
        }
    }

  return FALSE;
}

static void
finish (PlaitPipeline **pipeline, PlaitChange *change)
{
  PlaitPipeline *changed = plait_change_finish (change);

  plait_pipeline_unref (*pipeline);
  *pipeline = changed;
}

static char *
add_at (PlaitChange *change, const Place *place, const PlaitNodeType *type, const char *settings)
{
  if (place->is_input)
    return plait_edit_add_before (change, place->id, place->port, type, settings);
  if (place->is_branch)
    return plait_edit_add_beside (change, place->id, place->port, type, settings);
  return plait_edit_add_after (change, place->id, place->port, type, settings);
}

/* Moves @place to the new node's first output. */
static void
add_node (PlaitPipeline **pipeline, Place *place, const PlaitTableEdit *edit, const char *settings)
{
  g_autoptr (PlaitChange) change = plait_change_new (*pipeline);
  const PlaitNodeType *type = plait_node_type_find (plait_pipeline_get_types (*pipeline),
                                                    edit->type_name != NULL ? edit->type_name
                                                                            : "transform");
  char *id = add_at (change, place, type, settings);
  g_autoptr (PlaitNode) node = plait_node_ref (plait_change_find_node (change, id));
  g_autofree char *label = edit->label != NULL ? plait_change_make_label (change, edit->label)
                                               : NULL;

  if (label != NULL)
    plait_change_take_node (change, plait_node_with_label (node, label));
  if (edit->other != NULL)
    plait_change_connect (change, id,
                          &(PlaitWire){ (char *) plait_port_name_at (node->ports.inputs, 1),
                                        edit->other->node->id, edit->other->port->name });

  clear_place (place);
  *place = (Place){ .id = id };
  if (node->ports.outputs->len > 0)
    place->port = g_strdup (plait_port_name_at (node->ports.outputs, 0));
  finish (pipeline, change);
}

/* A node that took its rows from the array at @path now gets them as its records. */
static PlaitNode *
without_rows_setting (PlaitNode *node, const char *input, const char *path)
{
  for (const PlaitSetting *setting = node->config.settings;
       setting != NULL && setting->name != NULL; setting++)
    {
      g_autofree char *rows = NULL;

      if (setting->kind != PLAIT_SETTING_ARRAY_PATH ||
          g_strcmp0 (plait_setting_get_port (setting, node), input) != 0)
        continue;

      rows = plait_config_dup_text (&node->config, setting->name);
      if (g_strcmp0 (rows, path) == 0)
        return plait_node_with_setting (node, setting->name, PLAIT_ABSENT);
    }

  return plait_node_ref (node);
}

/* The table shows the rows that one record wraps, so they must become records first. */
static void
unwrap (PlaitPipeline **pipeline, Place *place, const char *path)
{
  g_autoptr (PlaitTableEdit) edit = plait_table_edit_new_node ("split");
  g_autoptr (PlaitChange) change = NULL;

  plait_build_text_member (edit->json, "field", *path != '\0' ? path : NULL);
  add_node (pipeline, place, edit, g_string_append_c (edit->json, '}')->str);

  change = plait_change_new (*pipeline);
  for (guint i = 0; i < plait_pipeline_get_n_nodes (*pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (*pipeline, i);

      for (guint w = 0; w < node->wires->len; w++)
        {
          const PlaitWire *wire = g_ptr_array_index (node->wires, w);

          if (g_str_equal (wire->from_node, place->id))
            plait_change_take_node (change,
                                    without_rows_setting (plait_change_find_node (change, node->id),
                                                          wire->input, path));
        }
    }
  finish (pipeline, change);
}

static gboolean
takes_steps (const PlaitNode *node, const Place *place)
{
  return g_str_equal (node->type_name, "transform") && !node->bypass && !place->is_input &&
         !place->is_branch &&
         g_strcmp0 (place->port, plait_port_name_at (node->ports.outputs, 0)) == 0;
}

static void
add_step (PlaitPipeline **pipeline, Place *place, const PlaitTableEdit *edit, const char *step)
{
  const PlaitNode *node = plait_pipeline_find_node (*pipeline, place->id);
  gboolean is_appended = takes_steps (node, place);
  g_autoptr (GString) settings = g_string_new ("{");
  g_autoptr (PlaitChange) change = NULL;

  plait_build_open_member (settings, "steps", '[');
  if (is_appended && plait_config_is_set (&node->config, "steps"))
    plait_build_contents (settings, plait_config_get (&node->config, "steps"));
  plait_build_element (settings, plait_span_of_text (step));
  g_string_append (settings, "]}");

  if (!is_appended)
    {
      add_node (pipeline, place, edit, settings->str);
      return;
    }

  change = plait_change_new (*pipeline);
  plait_change_take_node (change, plait_node_with_settings (node, settings->str));
  finish (pipeline, change);
}

static void
add (PlaitPipeline **pipeline, Place *place, const PlaitTableEdit *edit)
{
  g_autofree char *json = g_strconcat (edit->json->str, "}", NULL);

  if (edit->type_name != NULL)
    add_node (pipeline, place, edit, json);
  else
    add_step (pipeline, place, edit, json);
}

char *
plait_table_edit_apply (const PlaitTableEdit *edit,
                        const PlaitListing *listing,
                        PlaitPipeline *before,
                        PlaitPipeline **after)
{
  const PlaitPortRecords *records = listing->records;
  g_auto (Place) place = { g_strdup (records->node->id), g_strdup (records->port->name),
                           records->is_input, edit->is_branch };

  g_return_val_if_fail (plait_table_is_editable (before, listing), NULL);

  *after = plait_pipeline_ref (before);
  if (listing->unwrapped)
    unwrap (after, &place, listing->wrapped_path);
  if (edit->first != NULL)
    add (after, &place, edit->first);
  add (after, &place, edit);
  return g_strdup (place.id);
}
