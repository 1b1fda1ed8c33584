#include "ui/graph/merge-starter.h"

#include "engine/formats/format.h"
#include "ui/graph/edits.h"

#define ROW_PITCH 140

static char *
add (PlaitChange *change, const char *type_name, graphene_point_t position)
{
  const PlaitNodeType *const *types = plait_pipeline_get_types (plait_change_get_base (change));

  return plait_edit_add_node (change, plait_node_type_find (types, type_name), position);
}

static void
add_sink (PlaitChange *change, const PlaitWire *wire, const char *label, const char *path, float y)
{
  g_autofree char *id = add (change, "sink", GRAPHENE_POINT_INIT (2 * PLAIT_COLUMN_PITCH, y));
  g_autoptr (PlaitNode) labelled = plait_node_with_label (plait_change_find_node (change, id),
                                                          label);

  plait_change_take_node (change, plait_node_with_text_setting (labelled, "path", path));
  plait_change_connect (change, id, wire);
}

/* The results are of the main file's kind: a table would flatten nested JSON, and whoever brings a
 * workbook wants one back. */
static const char *
choose_extension (const char *path)
{
  const PlaitFormat *format = plait_format_find_for_path (path);

  if (format == NULL || format->result_format == NULL)
    return plait_default_formats.table->extensions[0];
  return format->result_format->extensions[0];
}

char *
plait_start_merge (PlaitChange *change, const char *path_a, const char *path_b)
{
  g_autofree char *a = plait_edit_add_source (change, path_a, GRAPHENE_POINT_INIT (0, 0));
  g_autofree char *b = plait_edit_add_source (change, path_b, GRAPHENE_POINT_INIT (0, ROW_PITCH));
  char *merge = add (change, "merge",
                     GRAPHENE_POINT_INIT (PLAIT_COLUMN_PITCH, 3 * PLAIT_GRID_STEP));
  g_autofree char *merged = g_strconcat (a, "-merged", choose_extension (path_a), NULL);
  g_autofree char *unmatched = g_strconcat (a, "-unmatched", choose_extension (path_a), NULL);

  plait_change_connect (change, merge, &(PlaitWire){ "a", a, "success" });
  plait_change_connect (change, merge, &(PlaitWire){ "b", b, "success" });
  add_sink (change, &(PlaitWire){ "in", merge, "success" }, _ ("Merged"), merged, 0);
  add_sink (change, &(PlaitWire){ "in", merge, "fail" }, _ ("Unmatched"), unmatched, ROW_PITCH);

  return merge;
}
