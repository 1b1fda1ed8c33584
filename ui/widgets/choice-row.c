#include "ui/widgets/choice-row.h"

#include "ui/widgets/controls.h"

const char *
plait_category_get_style (PlaitCategory category)
{
  static const char *const styles[] = {
    [PLAIT_CATEGORY_READ_WRITE] = "plait_read_write", [PLAIT_CATEGORY_MERGE] = "plait_merge",
    [PLAIT_CATEGORY_STEER] = "plait_steer",           [PLAIT_CATEGORY_SHAPE] = "plait_shape",
    [PLAIT_N_CATEGORIES] = "plait_unknown",
  };

  return styles[category];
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
                                  NULL);

  gtk_image_set_from_icon_name (GTK_IMAGE (tile), plait_node_type_get_icon (type));
  gtk_widget_add_css_class (tile, "type-tile");
  gtk_widget_add_css_class (
      tile, plait_category_get_style (type != NULL ? type->category : PLAIT_N_CATEGORIES));

  return tile;
}

GtkWidget *
plait_choice_row_new (const PlaitNodeType *type, const char *title, const char *subtitle)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_hexpand (lines, TRUE);
  gtk_widget_set_valign (lines, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (lines), plait_paragraph_new (title, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);

  if (subtitle != NULL)
    {
      GtkWidget *help = plait_paragraph_new (subtitle, "caption");

      gtk_widget_add_css_class (help, "dim-label");
      gtk_box_append (GTK_BOX (lines), help);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      subtitle, -1);
    }

  gtk_box_append (GTK_BOX (box), tile_new (type));
  gtk_box_append (GTK_BOX (box), lines);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  gtk_widget_add_css_class (row, "choice");

  return row;
}

/* Its words in one letter case, each after one space. */
static char *
list_words (const char *text)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (text, NULL, NULL);
  g_autofree char *joined = g_strjoinv (" ", words);

  return g_strconcat (" ", joined, NULL);
}

PlaitMatch
plait_choice_match (const char *typed,
                    const PlaitNodeType *type,
                    const char *title,
                    const char *subtitle)
{
  g_autofree char *phrase = list_words (typed);
  g_autofree char *words = list_words (title);

  if (strstr (words, phrase) != NULL)
    return PLAIT_MATCH_PHRASE;

  if (g_str_match_string (typed, title, TRUE))
    return PLAIT_MATCH_TITLE;

  if ((subtitle != NULL && g_str_match_string (typed, subtitle, TRUE)) ||
      (type != NULL && g_str_match_string (typed, type->name, FALSE)))
    return PLAIT_MATCH_SUBTITLE;

  return PLAIT_MATCH_NONE;
}
