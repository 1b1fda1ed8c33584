#include "ui/canvas/plane.h"

#include <glib/gi18n.h>

#include "ui/canvas/card-view.h"

/* How far stubs and the focus ring reach past a card. */
#define OVERHANG 12

struct _PlaitPlane
{
  GtkWidget parent_instance;

  const PlaitCanvasModel *model;
  const PlaitViewport *viewport;
  GHashTable *views; /* Each card's key to its widget. */
};

G_DEFINE_FINAL_TYPE (PlaitPlane, plait_plane, GTK_TYPE_WIDGET)

PlaitPlane *
plait_plane_new (const PlaitCanvasModel *model, const PlaitViewport *viewport)
{
  PlaitPlane *self = g_object_new (PLAIT_TYPE_PLANE, "can-target", FALSE, NULL);

  self->model = model;
  self->viewport = viewport;

  return self;
}

GtkWidget *
plait_plane_get_view (PlaitPlane *self, const PlaitCard *card)
{
  return card != NULL ? g_hash_table_lookup (self->views, card->key) : NULL;
}

static gboolean
has_no_card (gpointer key, gpointer view, gpointer user_data)
{
  return plait_scene_find_card (user_data, key) == NULL;
}

void
plait_plane_update_scene (PlaitPlane *self)
{
  g_hash_table_foreach_remove (self->views, has_no_card, self->model->scene);

  for (PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    {
      GtkWidget *view = plait_plane_get_view (self, card);

      if (view == NULL)
        {
          view = g_object_new (PLAIT_TYPE_CARD_VIEW, NULL);
          gtk_widget_set_parent (view, GTK_WIDGET (self));
          g_hash_table_insert (self->views, g_strdup (card->key), view);
        }

      plait_card_view_set_card (PLAIT_CARD_VIEW (view), card);
    }

  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
plait_plane_update_selection (PlaitPlane *self)
{
  for (GtkWidget *view = gtk_widget_get_first_child (GTK_WIDGET (self)); view != NULL;
       view = gtk_widget_get_next_sibling (view))
    plait_card_view_update_selected (PLAIT_CARD_VIEW (view));

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plait_plane_update_status (PlaitPlane *self)
{
  for (GtkWidget *view = gtk_widget_get_first_child (GTK_WIDGET (self)); view != NULL;
       view = gtk_widget_get_next_sibling (view))
    plait_card_view_update_status (PLAIT_CARD_VIEW (view), self->model);

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
plait_plane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitPlane *self = PLAIT_PLANE (widget);

  for (const PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    {
      GtkWidget *view = plait_plane_get_view (self, card);

      gtk_widget_measure (view, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_allocate (view, (int) card->bounds.size.width, (int) card->bounds.size.height, -1,
                           gsk_transform_translate (NULL, &card->bounds.origin));
    }
}

static void
plait_plane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitPlane *self = PLAIT_PLANE (widget);
  graphene_rect_t visible = plait_viewport_get_visible (self->viewport);

  graphene_rect_inset (&visible, -OVERHANG, -OVERHANG);
  if (self->viewport->zoom < PLAIT_DETAIL_ZOOM)
    return;

  for (const PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    if (plait_rects_meet (&card->bounds, &visible))
      gtk_widget_snapshot_child (widget, plait_plane_get_view (self, card), snapshot);
}

static void
plait_plane_dispose (GObject *object)
{
  g_clear_pointer (&PLAIT_PLANE (object)->views, g_hash_table_unref);

  G_OBJECT_CLASS (plait_plane_parent_class)->dispose (object);
}

static void
plait_plane_class_init (PlaitPlaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_plane_dispose;
  widget_class->size_allocate = plait_plane_size_allocate;
  widget_class->snapshot = plait_plane_snapshot;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
plait_plane_init (PlaitPlane *self)
{
  self->views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) gtk_widget_unparent);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Nodes and notes"), -1);
}
