#include "ui/canvas/prompt.h"

#include "ui/widgets/controls.h"

struct _PlaitPrompt
{
  GtkPopover parent_instance;

  GtkWidget *name;
  GtkWidget *note_frame;
  GtkTextView *note;

  gboolean asking;
};

G_DEFINE_FINAL_TYPE (PlaitPrompt, plait_prompt, GTK_TYPE_POPOVER)

void
plait_prompt_ask (PlaitPrompt *self, const char *text, gboolean is_note)
{
  if (is_note)
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->note), text, -1);
  else
    gtk_editable_set_text (GTK_EDITABLE (self->name), text);

  self->asking = TRUE;
  gtk_widget_set_visible (self->name, !is_note);
  gtk_widget_set_visible (self->note_frame, is_note);
}

void
plait_prompt_cancel (PlaitPrompt *self)
{
  self->asking = FALSE;
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_closed (PlaitPrompt *self)
{
  g_autofree char *text = NULL;

  if (!self->asking)
    return;

  if (gtk_widget_get_visible (self->name))
    text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name)));
  else
    text = plait_text_buffer_dup_text (gtk_text_view_get_buffer (self->note));

  self->asking = FALSE;
  g_signal_emit_by_name (self, "answered", g_strstrip (text));
}

static gboolean
on_key_pressed (PlaitPrompt *self, guint key, guint code, GdkModifierType held)
{
  if (key == GDK_KEY_Escape)
    plait_prompt_cancel (self);
  else if (key == GDK_KEY_Return && (held & GDK_CONTROL_MASK))
    gtk_popover_popdown (GTK_POPOVER (self));
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
plait_prompt_class_init (PlaitPromptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("answered", PLAIT_TYPE_PROMPT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/canvas/prompt.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPrompt, name);
  gtk_widget_class_bind_template_child (widget_class, PlaitPrompt, note_frame);
  gtk_widget_class_bind_template_child (widget_class, PlaitPrompt, note);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plait_prompt_init (PlaitPrompt *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_text_view_measure_edits (self->note);
}
