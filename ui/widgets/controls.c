#include "ui/widgets/controls.h"

#include "engine/record/build.h"
#include "engine/record/scan.h"

#define MAX_POPOVER_HEIGHT 420

GtkWidget *
plait_find_descendant (GtkWidget *widget, GType type)
{
  GtkWidget *found = NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = G_TYPE_CHECK_INSTANCE_TYPE (child, type) ? child : plait_find_descendant (child, type);
  return found;
}

void
plait_name_control (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);

  if (GTK_IS_MENU_BUTTON (widget) || GTK_IS_DROP_DOWN (widget))
    plait_name_control (gtk_widget_get_first_child (widget), name);
  if (GTK_IS_DROP_DOWN (widget))
    plait_name_control (plait_find_descendant (widget, GTK_TYPE_LIST_VIEW), name);
}

GtkWidget *
plait_box_new (GtkOrientation orientation, int spacing, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  GtkWidget *child;
  va_list children;

  va_start (children, spacing);
  while ((child = va_arg (children, GtkWidget *)) != NULL)
    gtk_box_append (GTK_BOX (box), child);
  va_end (children);
  return box;
}

static GtkWidget *
label_new (const char *text, const char *style)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
plait_paragraph_new (const char *text, const char *style)
{
  GtkWidget *label = label_new (text, style);

  gtk_label_set_wrap (GTK_LABEL (label), TRUE);
  gtk_label_set_wrap_mode (GTK_LABEL (label), PANGO_WRAP_WORD_CHAR);
  return label;
}

static void
tag_all (GtkTextBuffer *buffer, GtkTextTag *tag)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_apply_tag (buffer, tag, &start, &end);
}

void
plait_buffer_forbid_hyphens (GtkTextBuffer *buffer)
{
  g_signal_connect (buffer, "changed", G_CALLBACK (tag_all),
                    gtk_text_buffer_create_tag (buffer, NULL, "insert-hyphens", FALSE, NULL));
}

void
plait_text_view_measure (GtkTextView *view)
{
  /* A view measures what it shows whenever it scrolls. */
  g_signal_emit_by_name (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)), "value-changed");
}

static gboolean
measure_before_layout (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);

  /* Scrolling to the cursor would be put off too, and may bring more text into view. */
  plait_text_view_measure (view);
  if (gtk_widget_is_focus (widget))
    gtk_text_view_scroll_mark_onscreen (
        view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (view)));
  plait_text_view_measure (view);
  return G_SOURCE_REMOVE;
}

static void
on_text_edited (GtkWidget *view)
{
  gtk_widget_add_tick_callback (view, measure_before_layout, NULL, NULL);
}

void
plait_text_view_measure_edits (GtkTextView *view)
{
  g_signal_connect_object (gtk_text_view_get_buffer (view), "changed", G_CALLBACK (on_text_edited),
                           view, G_CONNECT_SWAPPED);
}

GtkWidget *
plait_line_new (const char *text, const char *style)
{
  GtkWidget *label = label_new (text, style);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  gtk_label_set_single_line_mode (GTK_LABEL (label), TRUE);
  return label;
}

GtkWidget *
plait_filling_line_new (const char *text, const char *style)
{
  GtkWidget *label = plait_line_new (text, style);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_widget_set_hexpand (label, TRUE);
  return label;
}

GtkWidget *
plait_explained_label_new (const char *text, const char *explanation)
{
  GtkWidget *caption = plait_paragraph_new (explanation, "caption");
  GtkWidget *box = plait_vbox_new (1, plait_line_new (text, NULL), caption, NULL);

  gtk_widget_add_css_class (caption, "dim-label");
  gtk_label_set_max_width_chars (GTK_LABEL (caption), 1);
  gtk_widget_set_visible (caption, explanation != NULL);

  gtk_widget_set_valign (box, GTK_ALIGN_CENTER);
  gtk_widget_set_hexpand (box, TRUE);
  return box;
}

GtkWidget *
plait_card_new (void)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (card, "card");
  gtk_widget_add_css_class (card, "settings-card");
  return card;
}

GtkWidget *
plait_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  plait_name_control (button, name);
  return button;
}

static GtkWidget *
add_button_new (GType type, const char *label, const char *name)
{
  GtkWidget *content = plait_hbox_new (4, gtk_image_new_from_icon_name ("list-add-symbolic"),
                                       gtk_label_new (label), NULL);
  GtkWidget *button = g_object_new (type, "child", content, NULL);

  gtk_widget_set_halign (content, GTK_ALIGN_CENTER);
  plait_name_control (button, name);
  return button;
}

GtkWidget *
plait_add_button_new (const char *label, const char *name)
{
  return add_button_new (GTK_TYPE_BUTTON, label, name);
}

GtkWidget *
plait_add_menu_button_new (const char *label, const char *name, GMenuModel *menu)
{
  GtkMenuButton *button = GTK_MENU_BUTTON (add_button_new (GTK_TYPE_MENU_BUTTON, label, name));

  gtk_menu_button_set_menu_model (button, menu);
  plait_name_control (GTK_WIDGET (gtk_menu_button_get_popover (button)), name);
  return GTK_WIDGET (button);
}

static void
show_spaces (PangoAttrList *attributes, gsize start, gsize end)
{
  PangoAttribute *shown = pango_attr_show_new (PANGO_SHOW_SPACES);

  shown->start_index = (guint) start;
  shown->end_index = (guint) end;
  pango_attr_list_insert (attributes, shown);
}

/* Without this, ", " looks like ",". */
static void
mark_edge_spaces (GtkEntry *entry)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  gsize start = strspn (text, " ");
  gsize end = strlen (text);

  while (end > start && text[end - 1] == ' ')
    end--;

  if (start > 0)
    show_spaces (attributes, 0, start);
  if (text[end] != '\0')
    show_spaces (attributes, end, strlen (text));
  gtk_entry_set_attributes (entry, attributes);
}

GtkWidget *
plait_entry_new (const char *name)
{
  GtkWidget *entry = gtk_entry_new ();

  g_signal_connect (entry, "changed", G_CALLBACK (mark_edge_spaces), NULL);
  gtk_entry_set_activates_default (GTK_ENTRY (entry), TRUE);
  gtk_editable_set_width_chars (GTK_EDITABLE (entry), 6);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (entry), 6);
  gtk_widget_set_hexpand (entry, TRUE);
  plait_name_control (entry, name);
  return entry;
}

void
plait_entry_show_value (GtkEditable *entry, PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);

  gtk_editable_set_text (entry, text != NULL ? text : "");
}

char *
plait_entry_dup_number (GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);
  g_autofree char *json = plait_scan_document (plait_span_of_text (text), NULL);

  if (plait_json_kind (plait_span_of_text (json)) == PLAIT_KIND_NUMBER)
    return g_steal_pointer (&json);
  return text[0] != '\0' ? plait_build_quote (text) : NULL;
}

static gboolean
focus_entry (gpointer entry)
{
  if (gtk_widget_get_mapped (entry))
    gtk_entry_grab_focus_without_selecting (entry);
  return G_SOURCE_REMOVE;
}

/* Current GTK focuses the button once the menu has closed. This comes later, but before any key. */
static void
return_to_entry (GtkPopover *popover, GtkEntry *entry)
{
  g_signal_handlers_disconnect_by_func (popover, return_to_entry, entry);
  g_idle_add_full (G_PRIORITY_HIGH, focus_entry, g_object_ref (entry), g_object_unref);
}

static gboolean
open_menu (GtkWidget *entry, GVariant *arguments, gpointer button)
{
  GtkPopover *popover;

  gtk_menu_button_popup (button);

  /* Escape would leave the focus on the button, where what is typed next is lost. */
  popover = gtk_menu_button_get_popover (button);
  if (popover != NULL && gtk_widget_get_visible (GTK_WIDGET (popover)))
    g_signal_connect_object (popover, "closed", G_CALLBACK (return_to_entry), entry, 0);

  return TRUE;
}

GtkWidget *
plait_entry_add_menu_button (GtkWidget *entry, const char *name)
{
  GtkWidget *button = gtk_menu_button_new ();
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Down, GDK_ALT_MASK),
                        gtk_callback_action_new (open_menu, button, NULL)));
  gtk_widget_add_controller (entry, shortcuts);

  plait_name_control (button, name);
  gtk_widget_set_tooltip_text (button, name);
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (entry)), button);
  return button;
}

void
plait_entry_take_pick (GtkWidget *entry, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
  gtk_editable_set_position (GTK_EDITABLE (entry), -1);
}

GtkWidget *
plait_popover_scroller_new (GtkWidget *child, int width)
{
  /* A list that is cut between two rows looks whole, unless its scroll bar shows. */
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "width-request", width,
                       "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                       "max-content-height", MAX_POPOVER_HEIGHT, "overlay-scrolling", FALSE, NULL);
}

GtkWidget *
plait_linked_box_new (GtkWidget *first)
{
  GtkWidget *box = plait_hbox_new (0, first, NULL);

  gtk_widget_add_css_class (box, "linked");
  return box;
}

void
plait_menu_append_plain (GMenu *menu, const char *text, const char *action, const char *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  /* A single underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

void
plait_add_shortcut (GtkWidget *widget,
                    GtkPropagationPhase phase,
                    const char *keys,
                    const char *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action)));
  gtk_widget_add_controller (widget, controller);
}

void
plait_add_action (gpointer actions,
                  const char *name,
                  const char *parameter_type,
                  GCallback run,
                  gpointer owner)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name,
                                                          (const GVariantType *) parameter_type);

  g_signal_connect_swapped (action, "activate", run, owner);
  g_action_map_add_action (actions, G_ACTION (action));
}

void
plait_set_action_enabled (gpointer actions, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)),
                               enabled);
}

void
plait_set_style (GtkWidget *widget, const char *style, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

gboolean
plait_paned_is_divided (GtkPaned *paned)
{
  gboolean is_set = FALSE;

  g_object_get (paned, "position-set", &is_set, NULL);
  return is_set;
}

char *
plait_text_buffer_dup_text (GtkTextBuffer *buffer)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  return gtk_text_buffer_get_text (buffer, &start, &end, TRUE);
}

void
plait_text_buffer_show_value (GtkTextBuffer *buffer, PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);

  gtk_text_buffer_set_text (buffer, text != NULL ? text : "", -1);
}
