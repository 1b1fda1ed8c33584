#include "ui/canvas/cell-paste.h"

#include <glib/gi18n.h>

#include "ui/canvas/place.h"
#include "ui/document/document-proposals.h"
#include "ui/graph/pasted-cells.h"

char *
plait_paste_cells (const PlaitCanvasModel *model,
                   const PlaitViewport *viewport,
                   const char *text,
                   const GError *why)
{
  if (!plait_text_is_cells (text))
    return g_strdup_printf (_ ("The clipboard holds no cells or nodes. %s"), why->message);

  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitChange) change = plait_change_new (model->scene->pipeline);
  graphene_point_t point = plait_place_find_room (model, viewport, FALSE);
  graphene_point_t inset = plait_place_get_point (GRAPHENE_POINT_INIT (0, 0));
  g_autofree char *id = plait_edit_add_cells (
      change, text, GRAPHENE_POINT_INIT (point.x - inset.x, point.y - inset.y), &error);

  if (id == NULL)
    return g_strdup (error->message);

  plait_document_apply (model->document, change);
  plait_document_propose (model->document, (const char *[]){ id, NULL });
  plait_document_reveal_node (model->document, id);
  return NULL;
}
