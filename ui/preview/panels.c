#include "ui/preview/panels.h"

struct _PlaitPanels
{
  GObject parent_instance;

  PlaitPreviewer *previewer;
  char *id;
  PlaitNode *node;
  GtkWidget *anchors[PLAIT_N_PANEL_PLACES];

  const PlaitPanelsType *type; /* NULL while the node has no panels. */
  gpointer state;
  GSList *widgets;
};

G_DEFINE_FINAL_TYPE (PlaitPanels, plait_panels, G_TYPE_OBJECT)

const PlaitPanelsType *
plait_panels_type_for (const PlaitNode *node)
{
  if (node == NULL || node->type == NULL)
    return NULL;

  for (const PlaitPanelsType *const *type = plait_panels_types (); *type != NULL; type++)
    if (g_str_equal ((*type)->node_type, node->type->name))
      return *type;

  return NULL;
}

static void
remove_widget (gpointer widget)
{
  gtk_widget_unparent (widget);
  g_object_unref (widget);
}

static void
build (PlaitPanels *self)
{
  if (self->type != NULL && self->type->build != NULL && self->anchors[PLAIT_PANEL_PAGE] != NULL)
    self->type->build (self->state, self->anchors[PLAIT_PANEL_HEADLINE] != NULL);
}

static void
set_type (PlaitPanels *self, const PlaitPanelsType *type)
{
  if (type == self->type)
    return;

  g_clear_slist (&self->widgets, remove_widget);
  if (self->type != NULL)
    self->type->clear (self->state);
  g_free (self->state);

  self->type = type;
  self->state = type != NULL ? g_malloc0 (type->state_size) : NULL;
  if (type != NULL)
    type->init (self->state, self);
  build (self);
}

/* An edit may give the id to a node of another type. */
static void
follow_preview (PlaitPanels *self)
{
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);

  if (preview != NULL && self->id != NULL)
    set_type (self, plait_panels_type_for (
                        plait_pipeline_find_node (plait_preview_get_pipeline (preview), self->id)));
  if (self->type != NULL && self->type->follow_preview != NULL)
    self->type->follow_preview (self->state);

  g_signal_emit_by_name (self, "changed");
}

PlaitPanels *
plait_panels_new (PlaitPreviewer *previewer, const char *id)
{
  g_return_val_if_fail (PLAIT_IS_PREVIEWER (previewer), NULL);

  PlaitPanels *self = g_object_new (PLAIT_TYPE_PANELS, NULL);

  self->previewer = g_object_ref (previewer);
  self->id = g_strdup (id);
  g_signal_connect_object (previewer, "results-changed", G_CALLBACK (follow_preview), self,
                           G_CONNECT_SWAPPED);
  follow_preview (self);

  return self;
}

PlaitPreviewer *
plait_panels_get_previewer (PlaitPanels *self)
{
  return self->previewer;
}

const char *
plait_panels_get_id (PlaitPanels *self)
{
  return self->id;
}

gpointer
plait_panels_get_state (PlaitPanels *self)
{
  return self->state;
}

PlaitNode *
plait_panels_get_node (PlaitPanels *self)
{
  if (self->node != NULL)
    return self->node;
  return plait_pipeline_find_node (
      plait_preview_get_pipeline (plait_previewer_get_preview (self->previewer)), self->id);
}

void
plait_panels_set_node (PlaitPanels *self, PlaitNode *node)
{
  g_return_if_fail (PLAIT_IS_PANELS (self) && node != NULL);

  g_autoptr (PlaitNode) before = self->node;

  self->node = plait_node_ref (node);
  if (before != NULL && !plait_span_equal (before->config.json, node->config.json))
    g_signal_emit_by_name (self, "changed");
}

void
plait_panels_attach (PlaitPanels *self, GtkWidget *const anchors[PLAIT_N_PANEL_PLACES])
{
  g_return_if_fail (PLAIT_IS_PANELS (self) && self->anchors[PLAIT_PANEL_PAGE] == NULL);

  memcpy (self->anchors, anchors, sizeof self->anchors);
  build (self);
}

gpointer
plait_panels_add (PlaitPanels *self, PlaitPanelPlace place, GtkWidget *panel)
{
  g_return_val_if_fail (PLAIT_IS_PANELS (self) && self->anchors[place] != NULL, NULL);

  gtk_widget_insert_before (panel, gtk_widget_get_parent (self->anchors[place]),
                            self->anchors[place]);
  self->widgets = g_slist_prepend (self->widgets, g_object_ref (panel));

  return panel;
}

void
plait_panels_update (PlaitPanels *self, PlaitShownResult *shown)
{
  if (self->type != NULL && self->type->update != NULL)
    self->type->update (self->state, shown);
}

GtkWidget *
plait_panels_make_suggestions (PlaitPanels *self, const PlaitSetting *setting)
{
  return self->type != NULL && self->type->make_suggestions != NULL
             ? self->type->make_suggestions (self->state, setting)
             : NULL;
}

void
plait_panels_propose (PlaitPanels *self)
{
  if (self->type != NULL)
    self->type->propose (self->state);
}

static void
plait_panels_finalize (GObject *object)
{
  PlaitPanels *self = PLAIT_PANELS (object);

  set_type (self, NULL);
  g_object_unref (self->previewer);
  g_free (self->id);
  g_clear_pointer (&self->node, plait_node_unref);

  G_OBJECT_CLASS (plait_panels_parent_class)->finalize (object);
}

static void
plait_panels_class_init (PlaitPanelsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_panels_finalize;

  g_signal_new ("changed", PLAIT_TYPE_PANELS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("edit", PLAIT_TYPE_PANELS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_POINTER, G_TYPE_POINTER);
  g_signal_new ("set", PLAIT_TYPE_PANELS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
plait_panels_init (PlaitPanels *self)
{
}
