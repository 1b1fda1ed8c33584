#include "ui/dialogs/completion-list.h"

#include "engine/inspect/completion.h"
#include "ui/widgets/controls.h"

#define N_LINES 7
#define WIDTH 440

/* N_LINES of the completions show at a time. The keys and the wheel scroll through the rest. */
struct _PlaitCompletionList
{
  GtkPopover parent_instance;

  GPtrArray *completions;
  guint first;
  guint selected;

  GtkListBox *lines;
  GtkWidget *help;
};

G_DEFINE_FINAL_TYPE (PlaitCompletionList, plait_completion_list, GTK_TYPE_POPOVER)

static guint completed_signal;

static const PlaitCompletion *
get_completion (PlaitCompletionList *self, guint index)
{
  return g_ptr_array_index (self->completions, index);
}

static void
show_line (GtkListBoxRow *line, const PlaitCompletion *completion)
{
  GtkWidget *box = gtk_list_box_row_get_child (line);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), completion->label);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), completion->detail);
  plait_name_control (GTK_WIDGET (line), completion->label);
}

static void
select_completion (PlaitCompletionList *self, int index)
{
  const char *help;

  self->selected = CLAMP (index, 0, (int) self->completions->len - 1);
  self->first = MIN (self->first, self->selected);
  if (self->selected >= self->first + N_LINES)
    self->first = self->selected + 1 - N_LINES;

  for (guint i = 0; i < N_LINES; i++)
    {
      GtkListBoxRow *line = gtk_list_box_get_row_at_index (self->lines, (int) i);
      gboolean is_used = self->first + i < self->completions->len;

      gtk_widget_set_visible (GTK_WIDGET (line), is_used);
      if (is_used)
        show_line (line, get_completion (self, self->first + i));
      if (self->first + i == self->selected)
        gtk_list_box_select_row (self->lines, line);
    }

  help = get_completion (self, self->selected)->help;
  gtk_label_set_text (GTK_LABEL (self->help), help);
  gtk_widget_set_visible (self->help, help[0] != '\0');
}

static void
complete (PlaitCompletionList *self, guint index)
{
  g_autofree char *text = g_strdup (get_completion (self, index)->text);

  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_signal_emit (self, completed_signal, 0, text);
}

static void
on_line_activated (PlaitCompletionList *self, GtkListBoxRow *line)
{
  complete (self, self->first + gtk_list_box_row_get_index (line));
}

static gboolean
on_scrolled (PlaitCompletionList *self, double across, double down)
{
  select_completion (self, (int) self->selected + (int) down);
  return TRUE;
}

void
plait_completion_list_offer (PlaitCompletionList *self,
                             GPtrArray *completions,
                             const GdkRectangle *place)
{
  g_clear_pointer (&self->completions, g_ptr_array_unref);
  self->completions = g_ptr_array_ref (completions);
  select_completion (self, 0);

  gtk_popover_set_pointing_to (GTK_POPOVER (self), place);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

gboolean
plait_completion_list_handle_key (PlaitCompletionList *self, guint key)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;

  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      select_completion (self, (int) self->selected + (key == GDK_KEY_Up ? -1 : 1));
      return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      select_completion (self,
                         (int) self->selected + (key == GDK_KEY_Page_Up ? -N_LINES : N_LINES));
      return TRUE;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_Tab:
      complete (self, self->selected);
      return TRUE;
    case GDK_KEY_Escape:
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return TRUE;
    default:
      return FALSE;
    }
}

static void
plait_completion_list_finalize (GObject *object)
{
  g_clear_pointer (&PLAIT_COMPLETION_LIST (object)->completions, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_completion_list_parent_class)->finalize (object);
}

static void
plait_completion_list_class_init (PlaitCompletionListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_completion_list_finalize;

  completed_signal = g_signal_new ("completed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
plait_completion_list_init (PlaitCompletionList *self)
{
  GtkEventController *wheel = gtk_event_controller_scroll_new (
      GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
  GtkWidget *box;

  self->lines = GTK_LIST_BOX (gtk_list_box_new ());
  for (guint i = 0; i < N_LINES; i++)
    gtk_list_box_append (self->lines,
                         plait_hbox_new (12, plait_filling_line_new (NULL, "monospace"),
                                         plait_line_new (NULL, "dim-label"), NULL));
  g_signal_connect_swapped (self->lines, "row-activated", G_CALLBACK (on_line_activated), self);

  self->help = plait_paragraph_new (NULL, "caption");
  gtk_label_set_max_width_chars (GTK_LABEL (self->help), 1);

  box = plait_vbox_new (0, self->lines, self->help, NULL);
  gtk_widget_set_size_request (box, WIDTH, -1);

  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scrolled), self);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
  gtk_widget_add_css_class (GTK_WIDGET (self), "completions");
  g_object_set (self, "child", box, "autohide", FALSE, "has-arrow", FALSE, "can-focus", FALSE,
                "halign", GTK_ALIGN_START, NULL);
}
