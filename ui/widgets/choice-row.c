#include "ui/widgets/choice-row.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/widgets/controls.h"

#define MAX_TYPED_CHARACTERS 40

const char *
plait_category_get_style (PlaitCategory category)
{
  static const char *const styles[] = {
    [PLAIT_CATEGORY_READ_WRITE] = "plait_read_write", [PLAIT_CATEGORY_MERGE] = "plait_merge",
    [PLAIT_CATEGORY_CLEAN] = "plait_clean",           [PLAIT_CATEGORY_SHAPE] = "plait_shape",
    [PLAIT_CATEGORY_STEER] = "plait_steer",           [PLAIT_CATEGORY_REUSE] = "plait_reuse",
    [PLAIT_N_CATEGORIES] = "plait_unknown",
  };

  return styles[category];
}

PlaitCategory
plait_node_type_get_category (const PlaitNodeType *type)
{
  return type != NULL ? type->category : PLAIT_N_CATEGORIES;
}

const char *
plait_node_type_get_icon (const PlaitNodeType *type)
{
  if (type == NULL)
    return "plait-unknown-symbolic";

  return type->icon != NULL ? type->icon : "plait-node-symbolic";
}

static GtkWidget *
tile_new (const PlaitNodeType *type)
{
  GtkWidget *tile = g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, "valign", GTK_ALIGN_CENTER,
                                  "icon-name", plait_node_type_get_icon (type), NULL);

  gtk_widget_add_css_class (tile, "type-tile");
  gtk_widget_add_css_class (tile, plait_category_get_style (plait_node_type_get_category (type)));

  return tile;
}

GtkWidget *
plait_choice_row_new (const PlaitNodeType *type, const char *title, const char *subtitle)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *lines = plait_vbox_new (0, plait_paragraph_new (title, NULL), NULL);

  gtk_widget_set_hexpand (lines, TRUE);
  gtk_widget_set_valign (lines, GTK_ALIGN_CENTER);
  plait_name_control (row, title);

  if (subtitle != NULL)
    {
      GtkWidget *help = plait_paragraph_new (subtitle, "caption");

      gtk_widget_add_css_class (help, "dim-label");
      gtk_box_append (GTK_BOX (lines), help);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      subtitle, -1);
    }

  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row),
                              plait_hbox_new (10, tile_new (type), lines, NULL));
  gtk_widget_add_css_class (row, "choice");

  return row;
}

void
plait_tell_nothing_found (GtkLabel *label, const char *typed)
{
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (typed), MAX_TYPED_CHARACTERS);
  g_autofree char *text = g_strdup_printf (_ ("Nothing found for “%s”"), shown);

  gtk_label_set_text (label, *typed != '\0' ? text : _ ("Nothing fits"));
}
