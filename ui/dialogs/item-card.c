#include "ui/dialogs/item-card.h"

#include <glib/gi18n.h>

#include "engine/inspect/item-lines.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reorder.h"

struct _PlaitItemCard
{
  GtkBox parent_instance;

  PlaitNodeDraft *draft;
  PlaitScope scope;
  char *item;      /* The JSON that its line describes. */
  GtkWidget *rows; /* NULL unless it is expanded, so that a long list costs little. */

  GtkWidget *header;
  GtkWidget *grip;
  GtkWidget *title;
  GtkImage *arrow;
  GtkLabel *number;
  GtkLabel *line;
  GtkWidget *warning;
  GtkWidget *up;
  GtkWidget *down;
  GtkWidget *duplicate;
  GtkWidget *remove;
};

G_DEFINE_FINAL_TYPE (PlaitItemCard, plait_item_card, GTK_TYPE_BOX)

static GParamSpec *expanded_property;
static guint moved_signal;
static guint duplicated_signal;
static guint removed_signal;

PlaitScope
plait_item_card_get_scope (PlaitItemCard *self)
{
  return self->scope;
}

gboolean
plait_item_card_update (PlaitItemCard *self, PlaitSpan item, gboolean is_last)
{
  g_autoptr (GString) problems = g_string_new (NULL);
  PlaitConfig config = { .settings = self->scope.list->items, .json = item };

  if (!plait_span_equal (item, plait_span_of_text (self->item)))
    {
      g_autofree char *line = plait_item_describe (self->scope.list, item);

      g_free (self->item);
      self->item = plait_span_dup (item);
      gtk_label_set_text (self->line, line);
      gtk_widget_set_tooltip_text (self->title, line);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->title),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, line, -1);
    }

  for (const PlaitSetting *setting = config.settings; setting->name != NULL; setting++)
    if (plait_config_uses (&config, setting))
      plait_node_draft_describe_problems (self->draft, self->scope, setting, problems);

  gtk_widget_set_visible (self->warning, problems->len > 0);
  gtk_widget_set_tooltip_text (self->warning, problems->str);
  plait_name_control (self->warning, problems->str);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "item.down", !is_last);
  return problems->len > 0;
}

static GtkWidget *
build_rows (PlaitItemCard *self)
{
  GtkWidget *rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (rows, "item-rows");
  for (const PlaitSetting *setting = self->scope.list->items; setting->name != NULL; setting++)
    gtk_box_append (GTK_BOX (rows), plait_setting_row_new (self->draft, self->scope, setting,
                                                           plait_editor_for (setting)));
  return rows;
}

gboolean
plait_item_card_get_expanded (PlaitItemCard *self)
{
  return self->rows != NULL;
}

void
plait_item_card_set_expanded (PlaitItemCard *self, gboolean expanded)
{
  g_return_if_fail (PLAIT_IS_ITEM_CARD (self));

  if (expanded == plait_item_card_get_expanded (self))
    return;

  if (expanded)
    {
      self->rows = build_rows (self);
      gtk_box_append (GTK_BOX (self), self->rows);
    }
  else
    {
      if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
        plait_item_card_focus_line (self);
      gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->rows));
    }

  gtk_image_set_from_icon_name (self->arrow, expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  plait_set_style (self->title, "expanded", expanded);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->title), GTK_ACCESSIBLE_STATE_EXPANDED,
                               expanded, -1);
  g_object_notify_by_pspec (G_OBJECT (self), expanded_property);
}

void
plait_item_card_focus_line (PlaitItemCard *self)
{
  gtk_widget_grab_focus (self->title);
}

void
plait_item_card_focus_settings (PlaitItemCard *self)
{
  plait_focus_first (self->rows != NULL ? self->rows : self->title);
}

static void
on_expand (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitItemCard *self = PLAIT_ITEM_CARD (widget);

  plait_item_card_set_expanded (self, self->rows == NULL);
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  guint index = PLAIT_ITEM_CARD (widget)->scope.index;

  g_signal_emit (widget, moved_signal, 0, g_str_equal (action, "item.up") ? index - 1 : index + 1);
}

static void
on_duplicate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit (widget, duplicated_signal, 0);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_emit (widget, removed_signal, 0);
}

static void
plait_item_card_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_boolean (value, plait_item_card_get_expanded (PLAIT_ITEM_CARD (object)));
}

static void
plait_item_card_finalize (GObject *object)
{
  g_clear_pointer (&PLAIT_ITEM_CARD (object)->item, g_free);

  G_OBJECT_CLASS (plait_item_card_parent_class)->finalize (object);
}

static void
plait_item_card_class_init (PlaitItemCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = plait_item_card_get_property;
  G_OBJECT_CLASS (klass)->finalize = plait_item_card_finalize;

  expanded_property = g_param_spec_boolean ("expanded", NULL, NULL, FALSE,
                                            G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, expanded_property);

  moved_signal = g_signal_new ("moved", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  duplicated_signal = g_signal_new ("duplicated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
  removed_signal = g_signal_new ("removed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "item.expand", NULL, on_expand);
  gtk_widget_class_install_action (widget_class, "item.up", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "item.down", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "item.duplicate", NULL, on_duplicate);
  gtk_widget_class_install_action (widget_class, "item.remove", NULL, on_remove);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "item.duplicate",
                                       NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/item-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, header);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, grip);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, arrow);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, number);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, line);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, warning);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, up);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, down);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, duplicate);
  gtk_widget_class_bind_template_child (widget_class, PlaitItemCard, remove);
}

static void
plait_item_card_init (PlaitItemCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (self->grip, "grab");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->title), GTK_ACCESSIBLE_STATE_EXPANDED, FALSE,
                               -1);
}

/* @format has a %u for the item's number. */
static void
name_button (PlaitItemCard *self, GtkWidget *button, const char *format)
{
  g_autofree char *name = g_strdup_printf (format, self->scope.index + 1);

  plait_name_control (button, name);
  gtk_widget_set_tooltip_text (button, name);
}

PlaitItemCard *
plait_item_card_new (PlaitNodeDraft *draft, PlaitScope scope)
{
  PlaitItemCard *self = g_object_new (PLAIT_TYPE_ITEM_CARD, NULL);
  g_autofree char *digits = g_strdup_printf ("%u", scope.index + 1);

  self->draft = draft;
  self->scope = scope;
  gtk_label_set_text (self->number, digits);
  name_button (self, self->title, _ ("Item %u"));
  name_button (self, self->up, _ ("Move Item %u Up"));
  name_button (self, self->down, _ ("Move Item %u Down"));
  name_button (self, self->duplicate, _ ("Duplicate Item %u"));
  name_button (self, self->remove, _ ("Remove Item %u"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "item.up", scope.index > 0);
  plait_reorder_mark (GTK_WIDGET (self), self->header, (int) scope.index);
  return self;
}
