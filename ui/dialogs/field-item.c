#include "ui/dialogs/field-item.h"

#include "engine/base/message.h"
#include "engine/inspect/field-paths.h"
#include "ui/widgets/controls.h"

#define MAX_NAME_CHARACTERS 26

struct _PlaitFieldItem
{
  GObject parent_instance;

  const PlaitField *field; /* The model keeps it alive. */
  gboolean is_flat;
};

G_DEFINE_FINAL_TYPE (PlaitFieldItem, plait_field_item, G_TYPE_OBJECT)

static void
plait_field_item_class_init (PlaitFieldItemClass *klass)
{
}

static void
plait_field_item_init (PlaitFieldItem *self)
{
}

static GListModel *
store_new (GPtrArray *listed, gboolean is_flat)
{
  GListStore *store = g_list_store_new (PLAIT_TYPE_FIELD_ITEM);

  for (guint i = 0; i < listed->len; i++)
    {
      g_autoptr (PlaitFieldItem) item = g_object_new (PLAIT_TYPE_FIELD_ITEM, NULL);

      item->field = g_ptr_array_index (listed, i);
      item->is_flat = is_flat;
      g_list_store_append (store, item);
    }

  return G_LIST_MODEL (store);
}

static GListModel *
make_children (gpointer parent, gpointer data)
{
  PlaitFieldItem *item = parent;
  g_autoptr (GPtrArray) children = plait_field_list_children (item->field);

  return !item->is_flat && children->len > 0 ? store_new (children, FALSE) : NULL;
}

GListModel *
plait_field_model_new (PlaitFields *fields, GPtrArray *listed, PlaitFieldsShape shape)
{
  GListModel *top = store_new (listed, shape == PLAIT_FIELDS_FLAT);
  GtkTreeListModel *tree = gtk_tree_list_model_new (top, FALSE, shape == PLAIT_FIELDS_UNFOLDED,
                                                    make_children, plait_fields_ref (fields),
                                                    (GDestroyNotify) plait_fields_unref);

  return G_LIST_MODEL (tree);
}

const PlaitField *
plait_field_model_get (GListModel *model, guint position)
{
  g_autoptr (GtkTreeListRow) row = g_list_model_get_item (model, position);
  g_autoptr (PlaitFieldItem) item = gtk_tree_list_row_get_item (row);

  return item->field;
}

char *
plait_field_dup_whole_name (const PlaitField *field)
{
  GString *name = g_string_new (field->name);

  for (field = field->parent; field != NULL; field = field->parent)
    if (field->name != NULL)
      g_string_prepend (g_string_prepend_c (name, '.'), field->name);
  return g_string_free (name, FALSE);
}

static void
setup_item (GtkListItemFactory *factory, GtkListItem *list_item, gpointer data)
{
  GtkWidget *name = plait_line_new (NULL, NULL);
  GtkWidget *kinds = plait_line_new (NULL, "field-kind");
  GtkWidget *samples = plait_filling_line_new (NULL, "dim-label");

  gtk_label_set_ellipsize (GTK_LABEL (name), PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars (GTK_LABEL (name), MAX_NAME_CHARACTERS);
  gtk_widget_set_valign (kinds, GTK_ALIGN_CENTER);
  gtk_label_set_xalign (GTK_LABEL (samples), 1);
  gtk_widget_add_css_class (samples, "caption");

  gtk_list_item_set_child (list_item,
                           g_object_new (GTK_TYPE_TREE_EXPANDER, "child",
                                         plait_hbox_new (8, name, kinds, samples, NULL), NULL));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *list_item, gpointer data)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (list_item));
  GtkTreeListRow *row = gtk_list_item_get_item (list_item);
  g_autoptr (PlaitFieldItem) item = gtk_tree_list_row_get_item (row);
  const PlaitField *field = item->field;
  const PlaitField *sampled = field->element != NULL ? field->element : field;
  g_autofree char *name = item->is_flat ? plait_field_dup_whole_name (field)
                                        : g_strdup (field->name);
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (name), G_MAXSIZE);
  g_autofree char *kinds = plait_field_describe_kinds (field);
  g_autofree char *samples = g_strjoinv (", ", (GStrv) sampled->samples);
  GtkWidget *label = gtk_widget_get_first_child (gtk_tree_expander_get_child (expander));

  gtk_tree_expander_set_list_row (expander, row);
  plait_name_control (gtk_widget_get_parent (GTK_WIDGET (expander)), shown);
  plait_name_control (GTK_WIDGET (expander), shown);
  gtk_label_set_text (GTK_LABEL (label), shown);

  label = gtk_widget_get_next_sibling (label);
  gtk_label_set_text (GTK_LABEL (label), kinds);
  gtk_widget_set_visible (label, kinds[0] != '\0');

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (label)), samples);
}

GtkListItemFactory *
plait_field_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (setup_item), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}
