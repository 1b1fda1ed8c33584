#include "ui/widgets/choice-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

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

/* The words of @text, case-folded, with a space before each. */
static char *
list_words (const char *text)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (text, NULL, NULL);
  g_autofree char *joined = g_strjoinv (" ", words);

  return g_strconcat (" ", joined, NULL);
}

static gboolean
is_known_as (const PlaitNodeType *type, const char *typed)
{
  g_autofree char *names = g_strjoin (" ", type->name,
                                      type->keywords != NULL ? _ (type->keywords) : NULL, NULL);

  return g_str_match_string (typed, names, TRUE);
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
      (type != NULL && is_known_as (type, typed)))
    return PLAIT_MATCH_SUBTITLE;

  return PLAIT_MATCH_NONE;
}
