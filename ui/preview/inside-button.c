#include "ui/preview/inside-button.h"

#include "engine/base/message.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"

#define MAX_ITEMS 200
#define MAX_ITEM_CHARACTERS 60

/* What the menu is made of, when it is opened. */
typedef struct
{
  PlaitPipeline *pipeline;
  char *id;
} Subject;

static void
subject_free (gpointer data)
{
  Subject *subject = data;

  plait_pipeline_unref (subject->pipeline);
  g_free (subject->id);
  g_free (subject);
}

static void
add_item (GMenu *menu, const PlaitNode *node)
{
  g_autofree char *title = plait_message_shorten (plait_span_of_text (plait_node_get_title (node)),
                                                  MAX_ITEM_CHARACTERS);
  g_autoptr (GString) label = g_string_new (title);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "preview.inside", "s", node->id);
  g_menu_append_item (menu, item);
}

/* The ports are left out, since the sub-pipeline itself shows their records. */
static void
make_menu (GtkMenuButton *button, gpointer data)
{
  const Subject *subject = data;
  const PlaitPipeline *flat = plait_pipeline_get_flat (subject->pipeline);
  g_autoptr (GPtrArray) nodes = plait_graph_sort (flat, subject->id);
  g_autoptr (GMenu) menu = g_menu_new ();

  add_item (menu, plait_pipeline_find_node (flat, subject->id));
  for (guint i = 0; i < nodes->len && g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_ITEMS;
       i++)
    {
      const PlaitNode *node = nodes->pdata[i];

      if (plait_id_is_within (node->id, subject->id) && !node->is_summary &&
          plait_node_get_nesting (node) != PLAIT_NESTING_CONDUIT)
        add_item (menu, node);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
plait_inside_button_show (GtkMenuButton *button, PlaitPipeline *pipeline, const char *id)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);
  gboolean has_nodes = node != NULL && plait_node_is_expandable (node);
  Subject *subject = has_nodes ? g_new (Subject, 1) : NULL;

  if (has_nodes)
    *subject = (Subject){ plait_pipeline_ref (pipeline), g_strdup (id) };
  gtk_menu_button_set_create_popup_func (button, has_nodes ? make_menu : NULL, subject,
                                         has_nodes ? subject_free : NULL);
  gtk_widget_set_visible (GTK_WIDGET (button), has_nodes);
}
