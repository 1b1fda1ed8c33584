/* Moves the keyboard's focus between the panes, and catches it when its widget goes away. */

#include "ui/widgets/controls.h"
#include "ui/window/window-private.h"

static gboolean
is_within (GtkWidget *widget, gpointer pane)
{
  return widget != NULL && (widget == pane || gtk_widget_is_ancestor (widget, pane));
}

static void
focus_pane (PlaitWindow *self, GtkWidget *pane)
{
  /* A pane that has the focus would pass it on, instead of starting afresh. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);

  if (pane == GTK_WIDGET (self->preview))
    plait_preview_pane_focus_page (self->preview);
  else
    gtk_widget_child_focus (pane, GTK_DIR_TAB_FORWARD);
}

/* From the canvas to the preview to the palette, and round again; or the other way. */
static void
cycle (PlaitWindow *self, gboolean forwards)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *panes[] = { gtk_widget_get_visible (self->welcome) ? self->welcome
                                                                : GTK_WIDGET (self->canvas),
                         GTK_WIDGET (self->preview), self->palette };
  guint n_panes = G_N_ELEMENTS (panes);
  guint stride = forwards ? 1 : n_panes - 1;
  guint next = 0;

  for (guint i = 0; i < n_panes; i++)
    if (is_within (focus, panes[i]))
      next = (i + stride) % n_panes;

  while (next != 0 && !gtk_widget_get_mapped (panes[next]))
    next = (next + stride) % n_panes;

  focus_pane (self, panes[next]);
}

static void
focus_next_pane (PlaitWindow *self)
{
  cycle (self, TRUE);
}

static void
focus_previous_pane (PlaitWindow *self)
{
  cycle (self, FALSE);
}

/* When the widget with the focus goes away, GTK hands the focus to a container round it, where
 * nothing shows it and no key works. F8 and Tab go to such containers on purpose. */
static gboolean
has_lost_focus (PlaitWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return (focus == NULL || GTK_IS_PANED (focus) || GTK_IS_SCROLLED_WINDOW (focus)) &&
         (self->last_focus == NULL || !gtk_widget_get_mapped (self->last_focus));
}

static void
check_focus (gpointer window)
{
  PlaitWindow *self = window;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->preview)) && has_lost_focus (self))
    focus_pane (self, self->focus_was_in_preview ? GTK_WIDGET (self->preview)
                                                 : GTK_WIDGET (self->canvas));

  g_set_weak_pointer (&self->last_focus, gtk_window_get_focus (GTK_WINDOW (self)));
  self->focus_was_in_preview = is_within (self->last_focus, self->preview);
  self->focus_check = 0;
}

/* The focus may pass through several widgets while a page is replaced. */
static void
on_focus_changed (PlaitWindow *self)
{
  if (self->focus_check == 0)
    self->focus_check = g_idle_add_once (check_focus, self);
}

void
plait_window_init_focus (PlaitWindow *self)
{
  plait_add_action (self, "next-pane", NULL, G_CALLBACK (focus_next_pane), self);
  plait_add_action (self, "previous-pane", NULL, G_CALLBACK (focus_previous_pane), self);

  /* Captured, since a GtkPaned would otherwise use them to cycle between its own two children. */
  plait_add_shortcut (GTK_WIDGET (self), GTK_PHASE_CAPTURE, "F6", "win.next-pane");
  plait_add_shortcut (GTK_WIDGET (self), GTK_PHASE_CAPTURE, "<Shift>F6", "win.previous-pane");

  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_changed), NULL);
}

void
plait_window_clear_focus (PlaitWindow *self)
{
  g_signal_handlers_disconnect_by_func (self, on_focus_changed, NULL);
  g_clear_handle_id (&self->focus_check, g_source_remove);
  g_clear_weak_pointer (&self->last_focus);
}
