#include <glib/gi18n.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/describe.h"
#include "ui/graph/detour.h"
#include "ui/graph/edits.h"

G_DEFINE_FINAL_TYPE (PlaitCanvas, plait_canvas, GTK_TYPE_WIDGET)

static gboolean
has_focus_within (PlaitCanvas *self)
{
  return gtk_widget_is_focus (GTK_WIDGET (self)) ||
         gtk_widget_get_focus_child (GTK_WIDGET (self)) == GTK_WIDGET (self->plane);
}

static void
show_selection (PlaitCanvas *self)
{
  plait_canvas_model_update_selection (&self->model);
  plait_plane_update_selection (self->plane);
  plait_picture_invalidate (self->picture);
  plait_canvas_update_actions (self);

  if (has_focus_within (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* A card that the pointer selected is in view, and must not slip from under it. */
static void
on_selection_changed (PlaitCanvas *self)
{
  GHashTable *keys = plait_document_get_selected_keys (self->model.document);
  const PlaitSpot *spot = &self->drag->hovered;
  const PlaitCard *hovered = spot->stub != NULL ? spot->stub->card : spot->card;

  show_selection (self);
  if (self->model.current != NULL && g_hash_table_size (keys) == 1 &&
      self->drag->mode == PLAIT_DRAG_NONE && hovered != self->model.current)
    plait_viewport_reveal (self->viewport, self->model.current);
}

static void
on_status_changed (PlaitCanvas *self)
{
  plait_canvas_model_update_trace (&self->model);
  plait_plane_update_status (self->plane);
  plait_picture_invalidate (self->picture);
}

/* An output that is added from the table is not selected, so nothing else would show it. */
static void
reveal_new_output (PlaitCanvas *self, const PlaitScene *old)
{
  if (old == NULL || self->model.scene->n_cards != old->n_cards + 1)
    return;

  for (const PlaitCard *card = self->model.scene->cards; card->key != NULL; card++)
    if (card->node != NULL && card->links[PLAIT_CARD_SIDE_INPUT]->len > 0 &&
        !plait_node_has_side (card->node, PLAIT_CARD_SIDE_OUTPUT) &&
        plait_scene_find_card (old, card->key) == NULL)
      plait_viewport_reveal (self->viewport, card);
}

static void
on_pipeline_changed (PlaitCanvas *self)
{
  g_autoptr (PlaitScene) old = self->model.scene;

  plait_drag_cancel (self->drag);
  plait_drag_set_hovered (self->drag, (PlaitSpot){ 0 });
  plait_popovers_cancel (self->popovers);
  plait_picture_forget_scene (self->picture);
  self->model.scene = plait_scene_new (plait_document_get_pipeline (self->model.document));
  plait_canvas_model_update_selection (&self->model);

  /* The focus must leave a card before its widget is removed. */
  if (has_focus_within (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));

  plait_plane_update_scene (self->plane);
  plait_scene_plan_detours (self->model.scene);
  show_selection (self);
  reveal_new_output (self, old);
  on_status_changed (self);
}

/* A change of the pipeline would cancel either. */
static gboolean
is_amid_edit (PlaitCanvas *self)
{
  return self->drag->mode != PLAIT_DRAG_NONE || plait_popovers_is_asking (self->popovers);
}

static void
on_reveal (PlaitCanvas *self)
{
  if (self->model.current != NULL)
    plait_viewport_reveal (self->viewport, self->model.current);
}

static void
clear_document (PlaitCanvas *self)
{
  if (self->model.document == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->model.document, self);
  g_signal_handlers_disconnect_by_data (plait_document_get_previewer (self->model.document), self);
  g_clear_object (&self->model.document);
}

void
plait_canvas_set_document (PlaitCanvas *self, PlaitDocument *document)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (document));

  g_object_ref (document);
  clear_document (self);
  self->model.document = document;

  g_signal_connect_swapped (document, "notify::pipeline", G_CALLBACK (on_pipeline_changed), self);
  g_signal_connect_swapped (document, "notify::selection", G_CALLBACK (on_selection_changed), self);
  g_signal_connect_swapped (document, "is-held", G_CALLBACK (is_amid_edit), self);
  g_signal_connect_swapped (document, "reveal", G_CALLBACK (on_reveal), self);
  g_signal_connect_swapped (document, "notify::trace", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (document, "notify::running", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (plait_document_get_previewer (document), "results-changed",
                            G_CALLBACK (on_status_changed), self);

  on_pipeline_changed (self);
  plait_viewport_fit (self->viewport, PLAIT_FIT_READABLE);
}

PlaitViewport *
plait_canvas_get_viewport (PlaitCanvas *self)
{
  return self->viewport;
}

void
plait_canvas_place_node (PlaitCanvas *self, const PlaitOffer *offer)
{
  gboolean has_inputs = plait_node_type_has_side (offer->type, PLAIT_CARD_SIDE_INPUT);
  graphene_point_t point = plait_place_find_room (&self->model, self->viewport, has_inputs);

  plait_place_node (&self->model, offer, (PlaitNodePlace){ .point = point, .is_fed = TRUE });
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
plait_canvas_place_sources (PlaitCanvas *self, const char *const *paths, const graphene_point_t *at)
{
  plait_place_sources (&self->model, paths,
                       at != NULL ? plait_viewport_to_scene (self->viewport, *at)
                                  : plait_place_find_room (&self->model, self->viewport, FALSE));
}

static void
plait_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  float old_zoom = self->announced_zoom;

  plait_viewport_allocate (self->viewport, GTK_WIDGET (self->plane));
  plait_popovers_present (self->popovers);

  self->announced_zoom = self->viewport->zoom;
  if (self->announced_zoom != old_zoom)
    g_signal_emit_by_name (self, "zoom-changed");
}

static gboolean
plait_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  g_autofree char *text = plait_describe_spot (&self->model, self->drag->hovered);

  gtk_tooltip_set_text (tooltip, text);

  return self->drag->mode == PLAIT_DRAG_NONE && *text != '\0';
}

/* The focus is on the current card, and on the canvas itself only while there is none. */
static gboolean
plait_canvas_grab_focus (GtkWidget *widget)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  GtkWidget *view = plait_plane_get_view (self->plane, self->model.current);

  if (view != NULL)
    return gtk_widget_grab_focus (view);

  return GTK_WIDGET_CLASS (plait_canvas_parent_class)->grab_focus (widget);
}

/* It is one stop for the Tab key; the arrow keys move within it. */
static gboolean
plait_canvas_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (GTK_IS_POPOVER (child) && gtk_widget_get_visible (child))
    return gtk_widget_child_focus (child, direction);

  return !has_focus_within (PLAIT_CANVAS (widget)) && gtk_widget_grab_focus (widget);
}

static void
plait_canvas_dispose (GObject *object)
{
  PlaitCanvas *self = PLAIT_CANVAS (object);

  g_clear_pointer (&self->picture, plait_picture_free);
  g_clear_pointer (&self->drag, plait_drag_free);
  g_clear_pointer (&self->popovers, plait_popovers_free);
  if (self->plane != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->plane)));
  g_clear_pointer (&self->viewport, g_free);
  g_clear_pointer (&self->model.traced, g_hash_table_unref);
  g_clear_pointer (&self->model.scene, plait_scene_free);
  g_clear_object (&self->actions);
  clear_document (self);

  G_OBJECT_CLASS (plait_canvas_parent_class)->dispose (object);
}

static void
plait_canvas_class_init (PlaitCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_canvas_dispose;
  widget_class->size_allocate = plait_canvas_size_allocate;
  widget_class->snapshot = plait_canvas_snapshot;
  widget_class->grab_focus = plait_canvas_grab_focus;
  widget_class->focus = plait_canvas_focus;
  widget_class->query_tooltip = plait_canvas_query_tooltip;

  g_signal_new ("message", PLAIT_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_signal_new ("zoom-changed", PLAIT_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  plait_canvas_class_add_shortcuts (widget_class);
}

static void
plait_canvas_init (PlaitCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->model.traced = g_hash_table_new (NULL, NULL);
  self->viewport = plait_viewport_new (widget, &self->model);
  self->plane = plait_plane_new (&self->model, self->viewport);
  gtk_widget_set_parent (GTK_WIDGET (self->plane), widget);
  self->popovers = plait_popovers_new (widget, &self->model, self->viewport);
  self->drag = plait_drag_new (GTK_WIDGET (self->plane), &self->model, self->viewport,
                               self->popovers);
  self->picture = plait_picture_new (widget, &self->model, self->viewport, self->drag);

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Canvas"), -1);

  plait_canvas_init_actions (self);
  plait_canvas_init_pointer (self);
  plait_canvas_init_keys (self);
}
