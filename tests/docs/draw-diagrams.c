/* Writes the dialog's picture of each merge method as FOLDER/METHOD.svg, and of each match as
 * FOLDER/match_MATCH.svg, for the manual.
 *
 *   draw-diagrams FOLDER
 */
#include <cairo-svg.h>

#include "engine/nodes/registry.h"
#include "engine/pipeline/node.h"
#include "ui/dialogs/diagram.h"

/* The background is clear, and the inks for a light one can be seen on a dark one too. */
static void
draw (const char *folder, const char *prefix, const PlaitChoice *choice)
{
  g_autofree char *path = g_strdup_printf ("%s/%s%s.svg", folder, prefix, choice->name);
  cairo_surface_t *surface = cairo_svg_surface_create (path, PLAIT_DIAGRAM_WIDTH,
                                                       PLAIT_DIAGRAM_HEIGHT);
  cairo_t *cr = cairo_create (surface);

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  plait_diagram_paint (cr, choice->diagram, FALSE);
  cairo_destroy (cr);

  cairo_surface_finish (surface);
  g_assert_cmpint (cairo_surface_status (surface), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  const PlaitNodeType *type = plait_node_type_find (plait_node_types (), "merge");
  g_autoptr (PlaitNode) merge = plait_node_new (type, "merge");
  const PlaitSetting *methods = plait_config_find (&merge->config, "method");
  const PlaitSetting *matches = plait_config_find (&merge->config, "match");

  g_assert_cmpint (argc, ==, 2);
  for (const PlaitChoice *method = methods->choices; method->name != NULL; method++)
    draw (argv[1], "", method);
  for (const PlaitChoice *match = matches->choices; match->name != NULL; match++)
    draw (argv[1], "match_", match);

  return 0;
}
