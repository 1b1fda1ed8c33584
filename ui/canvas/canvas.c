#include <glib/gi18n.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/card-view.h"
#include "ui/canvas/plane.h"

G_DEFINE_FINAL_TYPE (PlaitCanvas, plait_canvas, GTK_TYPE_WIDGET)

GtkWidget *
plait_canvas_get_view (PlaitCanvas *self, const PlaitCard *card)
{
  return g_hash_table_lookup (self->views, card->key);
}

PlaitCard *
plait_canvas_get_current_card (PlaitCanvas *self)
{
  return plait_scene_find_card (self->scene, plait_document_get_current_key (self->document));
}

PlaitLink *
plait_canvas_get_selected_link (PlaitCanvas *self)
{
  const char *id = NULL;
  const PlaitWire *wire = plait_document_get_selected_wire (self->document, &id);

  return wire != NULL ? plait_scene_find_link (self->scene, id, wire) : NULL;
}

gboolean
plait_canvas_is_selected (PlaitCanvas *self, const PlaitCard *card)
{
  return g_hash_table_contains (plait_document_get_selected_keys (self->document), card->key);
}

void
plait_canvas_commit (PlaitCanvas *self, PlaitChange *change)
{
  g_autoptr (PlaitPipeline) pipeline = plait_change_finish (change);

  plait_document_edit (self->document, pipeline);
}

static gboolean
has_focus_within (PlaitCanvas *self)
{
  return gtk_widget_is_focus (GTK_WIDGET (self)) ||
         gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->plane;
}

static void
on_selection_changed (PlaitCanvas *self)
{
  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);

      plait_card_view_set_selected (PLAIT_CARD_VIEW (plait_canvas_get_view (self, card)),
                                    plait_canvas_is_selected (self, card));
    }

  if (has_focus_within (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));

  plait_canvas_update_actions (self);
  gtk_widget_queue_draw (self->plane);
}

static gboolean
has_no_card (gpointer key, gpointer view, gpointer user_data)
{
  return plait_scene_find_card (user_data, key) == NULL;
}

static void
update_views (PlaitCanvas *self)
{
  if (has_focus_within (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));

  g_hash_table_foreach_remove (self->views, has_no_card, self->scene);

  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      PlaitCard *card = g_ptr_array_index (self->scene->cards, i);
      GtkWidget *view = plait_canvas_get_view (self, card);

      if (view == NULL)
        {
          view = g_object_new (PLAIT_TYPE_CARD_VIEW, NULL);
          gtk_widget_set_parent (view, self->plane);
          g_hash_table_insert (self->views, g_strdup (card->key), view);
        }

      plait_card_view_set_card (PLAIT_CARD_VIEW (view), card);
    }
}

static void
on_pipeline_changed (PlaitCanvas *self)
{
  g_autoptr (PlaitScene) old = self->scene;

  plait_canvas_end_drag (self);
  plait_canvas_drop_question (self);
  self->hovered = (PlaitSpot){ 0 };
  self->scene = plait_scene_new (plait_document_get_pipeline (self->document));

  update_views (self);
  on_selection_changed (self);
  plait_canvas_follow_trace (self);
  gtk_widget_queue_allocate (self->plane);
}

static void
on_reveal (PlaitCanvas *self)
{
  const PlaitCard *card = plait_canvas_get_current_card (self);

  if (card != NULL)
    plait_canvas_reveal (self, card);
}

static void
let_go_of_document (PlaitCanvas *self)
{
  if (self->document == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (plait_document_get_previewer (self->document), self);
  g_clear_object (&self->document);
}

void
plait_canvas_set_document (PlaitCanvas *self, PlaitDocument *document)
{
  GCallback describe = G_CALLBACK (plait_canvas_describe_cards);

  g_object_ref (document);
  let_go_of_document (self);
  self->document = document;

  g_signal_connect_swapped (document, "notify::pipeline", G_CALLBACK (on_pipeline_changed), self);
  g_signal_connect_swapped (document, "notify::selection", G_CALLBACK (on_selection_changed), self);
  g_signal_connect_swapped (document, "reveal", G_CALLBACK (on_reveal), self);
  g_signal_connect_swapped (document, "notify::trace", G_CALLBACK (plait_canvas_follow_trace),
                            self);
  g_signal_connect_swapped (document, "notify::running", describe, self);
  g_signal_connect_swapped (plait_document_get_previewer (document), "results-changed", describe,
                            self);

  on_pipeline_changed (self);
  plait_canvas_zoom_to_fit (self);
  self->is_first_fit = TRUE;
}

GActionGroup *
plait_canvas_get_actions (PlaitCanvas *self)
{
  return G_ACTION_GROUP (self->actions);
}

static void
plait_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  GskTransform *transform;

  if (self->fit_pending)
    plait_canvas_fit_now (self);

  transform = gsk_transform_scale (gsk_transform_translate (NULL, &self->origin), self->zoom,
                                   self->zoom);
  gtk_widget_measure (self->plane, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_allocate (self->plane, width, height, -1, transform);

  gtk_popover_present (GTK_POPOVER (self->menu));
  gtk_popover_present (GTK_POPOVER (self->picker));
  gtk_popover_present (GTK_POPOVER (self->prompt));
}

/* The focus is on the current card, and on the canvas itself only while there is none. */
static gboolean
plait_canvas_grab_focus (GtkWidget *widget)
{
  PlaitCanvas *self = PLAIT_CANVAS (widget);
  const PlaitCard *card = plait_canvas_get_current_card (self);
  GtkWidget *view = card != NULL ? plait_canvas_get_view (self, card) : NULL;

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

  if (self->plane != NULL)
    {
      plait_canvas_end_drag (self);
      plait_canvas_drop_question (self);
    }

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->picker, gtk_widget_unparent);
  g_clear_pointer (&self->prompt, gtk_widget_unparent);
  g_clear_pointer (&self->views, g_hash_table_unref);
  g_clear_pointer (&self->traced, g_hash_table_unref);
  g_clear_pointer (&self->plane, gtk_widget_unparent);
  g_clear_pointer (&self->scene, plait_scene_free);
  g_clear_object (&self->actions);
  let_go_of_document (self);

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

  self->zoom = 1;
  self->views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) gtk_widget_unparent);
  self->traced = g_hash_table_new (NULL, NULL);
  self->plane = g_object_new (PLAIT_TYPE_PLANE, "can-target", FALSE, NULL);
  gtk_widget_set_parent (self->plane, widget);

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Canvas"), -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->plane), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Nodes and notes"), -1);

  plait_canvas_init_actions (self);
  plait_canvas_init_view (self);
  plait_canvas_init_pointer (self);
  plait_canvas_init_keys (self);
  plait_canvas_init_drop (self);
  plait_canvas_init_questions (self);
}
