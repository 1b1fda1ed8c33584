#include "ui/dialogs/setting-row.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/dialogs/frame.h"
#include "ui/dialogs/setting-row-private.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

G_DEFINE_FINAL_TYPE (PlaitSettingRow, plait_setting_row, GTK_TYPE_BOX)

static const char *
get_help (PlaitSettingRow *self)
{
  const char *help = self->editor->help != NULL ? self->editor->help : self->setting->help;

  return help != NULL ? _ (help) : NULL;
}

static const char *
get_label (PlaitSettingRow *self)
{
  return _ (self->editor->label != NULL ? self->editor->label : self->setting->label);
}

static void
on_reset (PlaitSettingRow *self)
{
  plait_node_draft_set (self->draft, self->scope, self->setting->name, PLAIT_ABSENT);
  plait_focus_first (GTK_WIDGET (self));
}

/* A control may be unable to show a wrong value from a file, and so unable to take it away. */
static void
offer_reset (PlaitSettingRow *self, PlaitSpan given)
{
  g_autofree char *name = g_strdup_printf (_ ("Reset %s"), self->name);

  if (plait_span_is_absent (given) || plait_setting_accepts (self->setting, given))
    return;

  self->reset = gtk_button_new_with_label (_ ("Reset"));
  plait_name_control (self->reset, name);
  plait_setting_row_connect (self, self->reset, "clicked", G_CALLBACK (on_reset));
  plait_setting_row_add_action (self, self->reset);
}

static void
on_label_clicked (PlaitSettingRow *self)
{
  if (GTK_IS_SWITCH (self->control))
    gtk_widget_activate (self->control);
  else
    plait_focus_first (self->control);
}

static GtkWidget *
build_label (PlaitSettingRow *self)
{
  GtkWidget *label = plait_paragraph_new (get_label (self), NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  plait_setting_row_connect (self, click, "released", G_CALLBACK (on_label_clicked));
  gtk_widget_add_controller (label, GTK_EVENT_CONTROLLER (click));
  plait_set_style (label, "heading", self->editor->layout == PLAIT_LAYOUT_SECTION);
  gtk_widget_set_visible (label, self->editor->layout != PLAIT_LAYOUT_BARE);

  /* An item's rows are many and alike, so they keep their help in a tooltip. */
  if (self->scope.list != NULL)
    gtk_widget_set_tooltip_text (label, get_help (self));
  return label;
}

static void
build (PlaitSettingRow *self)
{
  PlaitRowLayout layout = self->editor->layout;
  GtkWidget *label = build_label (self);
  GtkWidget *line = plait_vbox_new (6, label, NULL);

  self->caption = plait_paragraph_new (NULL, "caption");
  gtk_widget_set_hexpand (self->caption, TRUE);
  self->footer = plait_hbox_new (12, self->caption, NULL);
  self->control = self->editor->build (self);

  if (layout == PLAIT_LAYOUT_BESIDE)
    {
      gtk_orientable_set_orientation (GTK_ORIENTABLE (line), GTK_ORIENTATION_HORIZONTAL);
      gtk_widget_add_css_class (label, "beside");
      gtk_widget_set_hexpand (label, TRUE);
      gtk_widget_set_valign (label, GTK_ALIGN_START);
      gtk_widget_set_hexpand (self->control, FALSE);
      gtk_widget_set_valign (self->control, GTK_ALIGN_CENTER);
      plait_set_style (GTK_WIDGET (self), "with-switch", GTK_IS_SWITCH (self->control));
      if (!GTK_IS_SWITCH (self->control))
        gtk_widget_set_size_request (self->control, PLAIT_CONTROL_WIDTH, -1);
    }

  gtk_widget_add_css_class (GTK_WIDGET (self),
                            layout == PLAIT_LAYOUT_SECTION ? "setting-section" : "setting-row");

  gtk_box_append (GTK_BOX (line), self->control);
  gtk_box_append (GTK_BOX (self), line);
  gtk_box_append (GTK_BOX (self), self->footer);
  offer_reset (self, plait_setting_row_get_given (self));
}

/* An empty box gives no hint of what an expression can use, so there even an item shows its help.
 */
static gboolean
awaits_expression (PlaitSettingRow *self)
{
  return self->setting->kind == PLAIT_SETTING_EXPRESSION &&
         (self->setting->flags & PLAIT_SETTING_REQUIRED) != 0 &&
         plait_span_is_absent (plait_setting_row_get_given (self));
}

static void
update_caption (PlaitSettingRow *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_given = !plait_span_is_absent (plait_setting_row_get_given (self));
  const char *help = self->scope.list == NULL || awaits_expression (self) ? get_help (self) : NULL;

  if (self->note != NULL && self->note_kind == PLAIT_NOTE_PROBLEM)
    g_string_append (text, self->note);
  else
    plait_node_draft_describe_problems (self->draft, self->scope, self->setting, text);

  self->has_problem = text->len > 0;
  if (!self->has_problem && (self->note != NULL || help != NULL))
    g_string_append (text, self->note != NULL ? self->note : help);
  else if (!is_given && help != NULL)
    g_string_append_printf (text, "\n%s", help);

  if (self->reset != NULL && !self->has_problem)
    gtk_box_remove (GTK_BOX (self->footer), g_steal_pointer (&self->reset));

  gtk_label_set_text (GTK_LABEL (self->caption), text->str);
  gtk_widget_set_visible (self->footer,
                          text->len > 0 || gtk_widget_get_next_sibling (self->caption) != NULL);

  /* What is only missing so far is not yet a mistake. */
  plait_set_style (self->caption, "error", self->has_problem && is_given);
  plait_set_style (self->caption, "warning", self->has_problem && !is_given);
  plait_set_style (self->caption, "dim-label", !self->has_problem);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->control),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

/* Whether it needs an input that the node lacks. A given value still shows, as it may be wrong. */
static gboolean
lacks_input (PlaitSettingRow *self)
{
  return (self->setting->flags & PLAIT_SETTING_NEEDS_INPUT) != 0 &&
         plait_node_draft_get_node (self->draft)->ports.inputs->len == 0 &&
         plait_span_is_absent (plait_setting_row_get_given (self));
}

static gboolean
applies (PlaitSettingRow *self)
{
  PlaitConfig config = plait_setting_row_get_config (self);

  return plait_config_find (&config, self->setting->name) == self->setting && !lacks_input (self) &&
         (self->editor->applies == NULL || self->editor->applies (self));
}

/* Where an empty control means something of its own, it cannot stand for the default too. */
static PlaitSpan
choose_value_to_show (PlaitSettingRow *self, PlaitSpan given)
{
  gboolean may_be_empty = (self->setting->flags & PLAIT_SETTING_MAY_BE_EMPTY) != 0;

  return may_be_empty && plait_span_is_absent (given) ? plait_setting_row_get_value (self) : given;
}

/* GTK holds on to a widget that is hidden with the focus in it until the next frame, and for ever
 * if the window closes first. */
static void
hide (PlaitSettingRow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (gtk_widget_get_focus_child (widget) != NULL)
    gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
  gtk_widget_set_visible (widget, FALSE);
}

void
plait_setting_row_refresh (PlaitSettingRow *self)
{
  PlaitSpan given = plait_setting_row_get_given (self);
  gboolean is_new = self->control == NULL;

  self->has_problem = FALSE;
  if (!applies (self))
    {
      hide (self);
      return;
    }

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->is_refreshing = TRUE;
  if (is_new)
    build (self);

  if (is_new || !plait_span_equal (given, plait_span_of_text (self->shown)))
    {
      g_free (self->shown);
      self->shown = plait_span_dup (given);
      if (self->editor->show != NULL)
        self->editor->show (self, choose_value_to_show (self, given));
    }

  g_clear_pointer (&self->note, g_free);
  if (self->editor->update != NULL)
    self->editor->update (self);
  self->is_refreshing = FALSE;

  update_caption (self);
}

const PlaitSetting *
plait_setting_row_get_setting (PlaitSettingRow *self)
{
  return self->setting;
}

gboolean
plait_setting_row_has_problem (PlaitSettingRow *self)
{
  return self->has_problem;
}

gboolean
plait_setting_row_is_unsettled (PlaitSettingRow *self)
{
  return self->editor->awaits_fields != NULL && self->editor->awaits_fields (self) &&
         plait_node_draft_is_finding_fields (self->draft);
}

PlaitNodeDraft *
plait_setting_row_get_draft (PlaitSettingRow *self)
{
  return self->draft;
}

PlaitScope
plait_setting_row_get_scope (PlaitSettingRow *self)
{
  return self->scope;
}

gpointer
plait_setting_row_get_state (PlaitSettingRow *self)
{
  return self->state;
}

gpointer
plait_setting_row_get_control (PlaitSettingRow *self)
{
  return self->control;
}

const char *
plait_setting_row_get_name (PlaitSettingRow *self)
{
  return self->name;
}

void
plait_setting_row_set_note (PlaitSettingRow *self, PlaitNoteKind kind, const char *text)
{
  g_free (self->note);
  self->note = plait_node_label_message (NULL, text);
  self->note_kind = kind;
}

void
plait_setting_row_add_action (PlaitSettingRow *self, GtkWidget *button)
{
  g_return_if_fail (PLAIT_IS_SETTING_ROW (self) && self->footer != NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "row-action");
  gtk_widget_set_valign (button, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (self->footer), button);
}

void
plait_setting_row_connect (PlaitSettingRow *self,
                           gpointer instance,
                           const char *signal,
                           GCallback callback)
{
  g_signal_connect_object (instance, signal, callback, self, G_CONNECT_SWAPPED);
}

GtkWidget *
plait_setting_row_bind (PlaitSettingRow *self,
                        GtkWidget *control,
                        const char *signal,
                        GCallback callback)
{
  plait_name_control (control, self->name);
  plait_setting_row_connect (self, control, signal, callback);
  return control;
}

static void
plait_setting_row_dispose (GObject *object)
{
  PlaitSettingRow *self = PLAIT_SETTING_ROW (object);

  /* Controls that are being taken apart must not edit the draft. */
  self->is_refreshing = TRUE;
  g_signal_handlers_disconnect_by_data (self->draft, self);

  G_OBJECT_CLASS (plait_setting_row_parent_class)->dispose (object);
}

static void
plait_setting_row_finalize (GObject *object)
{
  PlaitSettingRow *self = PLAIT_SETTING_ROW (object);

  if (self->editor->clear != NULL)
    self->editor->clear (self->state);
  g_clear_pointer (&self->state, g_free);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->note, g_free);
  g_clear_object (&self->draft);

  G_OBJECT_CLASS (plait_setting_row_parent_class)->finalize (object);
}

static void
plait_setting_row_class_init (PlaitSettingRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plait_setting_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = plait_setting_row_finalize;
}

static void
plait_setting_row_init (PlaitSettingRow *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
}

GtkWidget *
plait_setting_row_new (PlaitNodeDraft *draft,
                       PlaitScope scope,
                       const PlaitSetting *setting,
                       const PlaitEditor *editor)
{
  g_return_val_if_fail (PLAIT_IS_NODE_DRAFT (draft), NULL);

  PlaitSettingRow *self = g_object_new (PLAIT_TYPE_SETTING_ROW, NULL);

  self->draft = g_object_ref (draft);
  self->scope = scope;
  self->setting = setting;
  self->editor = editor;
  self->state = g_malloc0 (editor->state_size);

  if (scope.list != NULL)
    /* Translators: a control in a numbered item of a list, as in "Value 2". */
    self->name = g_strdup_printf (_ ("%s %u"), get_label (self), scope.index + 1);
  else
    self->name = g_strdup (get_label (self));

  plait_setting_row_connect (self, draft, "changed", G_CALLBACK (plait_setting_row_refresh));
  plait_setting_row_refresh (self);
  return GTK_WIDGET (self);
}
