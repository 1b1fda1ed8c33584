#include "ui/dialogs/help.h"

#include <glib/gi18n.h>

#include "engine/nodes/registry.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"

#define WIDTH 640
#define HEIGHT 680
#define ROW_MARGIN 12
#define INDENT 18

static GtkWidget *
column_new (int spacing, int margin)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", spacing,
                       "margin-top", margin, "margin-bottom", margin, "margin-start", margin,
                       "margin-end", margin, NULL);
}

static void
add_paragraph (GtkWidget *column, const char *text, const char *style)
{
  gtk_box_append (GTK_BOX (column), plait_paragraph_new (text, style));
}

/* Adds a heading and an empty card, which it returns. */
static GtkWidget *
add_section (GtkWidget *page, const char *title)
{
  GtkWidget *card = plait_card_new ();

  add_paragraph (page, title, "title-4");
  gtk_widget_set_margin_top (gtk_widget_get_last_child (page), ROW_MARGIN);
  gtk_box_append (GTK_BOX (page), card);

  return card;
}

/* Returns the row, for more to be said in. @text may be NULL. */
static GtkWidget *
add_row (GtkWidget *card, const char *title, const char *text)
{
  GtkWidget *row = column_new (ROW_MARGIN / 2, ROW_MARGIN);

  add_paragraph (row, title, "heading");
  if (text != NULL)
    add_paragraph (row, text, NULL);
  gtk_box_append (GTK_BOX (card), g_object_new (ADW_TYPE_BIN, "child", row, NULL));

  return row;
}

static const char *
translate (const char *text)
{
  return text != NULL ? _ (text) : NULL;
}

/* A choice, or a setting of a list's items. */
static void
add_detail (GtkWidget *row, const char *label, const char *help)
{
  GtkWidget *detail = plait_explained_label_new (_ (label), translate (help));

  gtk_widget_set_margin_start (detail, INDENT);
  gtk_box_append (GTK_BOX (row), detail);
}

static void
add_setting (GtkWidget *card, const PlaitSetting *setting)
{
  GtkWidget *row = add_row (card, _ (setting->label), translate (setting->help));

  for (const PlaitChoice *choice = setting->choices; choice && choice->name != NULL; choice++)
    add_detail (row, choice->label, choice->help);
  for (const PlaitSetting *item = setting->items; item && item->name != NULL; item++)
    add_detail (row, item->label, item->help);
}

/* Those of @settings that apply to @node. */
static void
add_settings (GtkWidget *page,
              const char *title,
              const PlaitNode *node,
              const PlaitSetting *settings)
{
  GtkWidget *card = NULL;

  for (const PlaitSetting *setting = settings; setting && setting->name != NULL; setting++)
    if (plait_config_uses (&node->config, setting))
      {
        if (card == NULL)
          card = add_section (page, title);
        add_setting (card, setting);
      }
}

static void
add_node (GtkWidget *page, const PlaitNode *node)
{
  add_paragraph (page, _ (node->type->label), "title-1");
  add_paragraph (page, plait_node_type_describe (node->type), NULL);
  add_settings (page, _ ("Settings"), node, node->config.settings);
  add_settings (page, _ ("Settings of Every Node"), node, node->config.common);
}

static void
add_all_types (GtkWidget *page)
{
  add_paragraph (page, _ ("Nodes"), "title-1");
  add_paragraph (page,
                 _ ("Records flow along the wires, from left to right. Select a node to see its "
                    "records, and press F1 then to read about its settings."),
                 NULL);

  for (PlaitCategory category = 0; category < PLAIT_N_CATEGORIES; category++)
    {
      GtkWidget *card = add_section (page, plait_category_get_label (category));

      for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
        if ((*type)->category == category)
          add_row (card, _ ((*type)->label), plait_node_type_describe (*type));
    }
}

static GtkWindow *
window_new (GtkWidget *page)
{
  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "child", page, "maximum-size", WIDTH,
                                   "tightening-threshold", WIDTH, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "vexpand", TRUE,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  GtkWidget *content = plait_vbox_new (0, adw_header_bar_new (), scroller, NULL);
  GtkWindow *window = g_object_new (ADW_TYPE_WINDOW, "title", _ ("Help"), "content", content,
                                    "default-width", WIDTH, "default-height", HEIGHT, NULL);

  /* So that the arrow keys scroll it. */
  gtk_window_set_focus (window, scroller);
  plait_add_shortcut (GTK_WIDGET (window), GTK_PHASE_BUBBLE, "Escape", "window.close");

  return window;
}

void
plait_show_help (GtkWindow *parent, const PlaitNode *node)
{
  GtkWidget *page = column_new (ROW_MARGIN, 2 * ROW_MARGIN);

  if (node != NULL && node->type != NULL)
    add_node (page, node);
  else
    add_all_types (page);

  plait_present_dialog (window_new (page), parent);
}
