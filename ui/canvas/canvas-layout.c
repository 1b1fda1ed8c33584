/* The commands that change how a pipeline looks, and not what it does. */

#include "ui/canvas/canvas-private.h"
#include "ui/graph/arrange.h"
#include "ui/graph/framing.h"

#define ZOOM_STEP 1.25

void
plait_canvas_gather (PlaitCanvas *self)
{
  if (plait_scene_find_selected_frame (self->model.scene) == NULL)
    {
      plait_popovers_ask_frame (self->popovers,
                                plait_place_get_point (self->model.current->bounds.origin));
      return;
    }

  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_edit_gather (change, self->model.scene, NULL);

  /* Frames that are emptied go, and their keys pass to others. */
  plait_document_select (self->model.document, NULL);
  plait_document_apply (self->model.document, change);
}

void
plait_canvas_ungather (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_edit_ungather (change, self->model.scene);
  plait_document_apply (self->model.document, change);
  g_signal_emit_by_name (self->model.document, "reveal");
}

void
plait_canvas_tidy (PlaitCanvas *self)
{
  g_autoptr (PlaitChange) change = plait_change_new (self->model.scene->pipeline);

  plait_arrange_all (change, self->model.scene);
  plait_document_apply (self->model.document, change);
  plait_viewport_fit (self->viewport, PLAIT_FIT_ALL);
}

void
plait_canvas_zoom_in (PlaitCanvas *self)
{
  plait_viewport_zoom_to (self->viewport, self->viewport->zoom * ZOOM_STEP);
}

void
plait_canvas_zoom_out (PlaitCanvas *self)
{
  plait_viewport_zoom_to (self->viewport, self->viewport->zoom / ZOOM_STEP);
}

void
plait_canvas_zoom_reset (PlaitCanvas *self)
{
  plait_viewport_zoom_to (self->viewport, 1);
}

void
plait_canvas_zoom_fit (PlaitCanvas *self)
{
  plait_viewport_fit (self->viewport, PLAIT_FIT_ALL);
}
