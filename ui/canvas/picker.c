#include "ui/canvas/picker.h"

#include <glib/gi18n.h>

#include "ui/widgets/choice-row.h"
#include "ui/widgets/controls.h"

/* Typing finds the rest. */
#define MAX_ROWS 50

typedef struct
{
  const PlaitNodeType *type;
  char *title;
  char *subtitle;
  gconstpointer data;
  const PlaitOffer *offer; /* May be NULL. */
  PlaitFound found;
} Choice;

struct _PlaitPicker
{
  GtkPopover parent_instance;

  GtkWidget *search;
  GtkListBox *list;
  GtkScrolledWindow *scroller;
  GtkLabel *nothing;

  GArray *choices;
  guint shown[MAX_ROWS]; /* The choice of each row. */
  guint n_shown;
};

G_DEFINE_FINAL_TYPE (PlaitPicker, plait_picker, GTK_TYPE_POPOVER)

static void
choice_clear (gpointer data)
{
  Choice *choice = data;

  g_free (choice->title);
  g_free (choice->subtitle);
}

static void
add_rows (PlaitPicker *self, PlaitFound wanted)
{
  for (guint i = 0; i < self->choices->len && self->n_shown < MAX_ROWS; i++)
    {
      const Choice *choice = &g_array_index (self->choices, Choice, i);

      if (choice->found != wanted)
        continue;

      self->shown[self->n_shown++] = i;
      gtk_list_box_append (self->list,
                           plait_choice_row_new (choice->type, choice->title, choice->subtitle));
    }
}

static void
fill (PlaitPicker *self)
{
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->search));

  for (; self->n_shown > 0; self->n_shown--)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));

  for (guint i = 0; i < self->choices->len; i++)
    {
      Choice *choice = &g_array_index (self->choices, Choice, i);

      choice->found = choice->offer != NULL
                          ? plait_offer_rate (choice->offer, typed)
                          : plait_search_rate (typed, choice->title, choice->subtitle, NULL);
    }

  for (PlaitFound found = PLAIT_FOUND_BY_WHOLE_TITLE; found > PLAIT_FOUND_NOT; found--)
    add_rows (self, found);
  plait_tell_nothing_found (self->nothing, typed);
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
on_row_activated (PlaitPicker *self, GtkListBoxRow *row)
{
  guint index = self->shown[gtk_list_box_row_get_index (row)];

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit_by_name (self, "picked", g_array_index (self->choices, Choice, index).data);
}

static void
on_search_activated (PlaitPicker *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL)
    on_row_activated (self, row);
}

/* Down goes on from the row that Enter would take. From there the list has the keys. */
static gboolean
on_search_key (PlaitPicker *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, self->n_shown > 1 ? 1 : 0);

  if (key != GDK_KEY_Down || row == NULL)
    return GDK_EVENT_PROPAGATE;

  gtk_list_box_select_row (self->list, row);
  gtk_widget_grab_focus (GTK_WIDGET (row));

  return GDK_EVENT_STOP;
}

void
plait_picker_reset (PlaitPicker *self, const char *title)
{
  g_array_set_size (self->choices, 0);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  g_object_set (self->search, "placeholder-text", title, NULL);
  plait_name_control (self->search, title);
}

void
plait_picker_add (PlaitPicker *self,
                  const PlaitNodeType *type,
                  const char *title,
                  const char *subtitle,
                  gconstpointer data)
{
  Choice choice = { type, g_strdup (title), g_strdup (subtitle), .data = data };

  g_array_append_val (self->choices, choice);
}

void
plait_picker_add_offer (PlaitPicker *self, const PlaitOffer *offer)
{
  plait_picker_add (self, offer->type, offer->title, offer->help, offer);
  g_array_index (self->choices, Choice, self->choices->len - 1).offer = offer;
}

static void
plait_picker_show (GtkWidget *widget)
{
  PlaitPicker *self = PLAIT_PICKER (widget);

  fill (self);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  GTK_WIDGET_CLASS (plait_picker_parent_class)->show (widget);
  gtk_widget_grab_focus (self->search);
}

static void
plait_picker_finalize (GObject *object)
{
  g_array_unref (PLAIT_PICKER (object)->choices);

  G_OBJECT_CLASS (plait_picker_parent_class)->finalize (object);
}

static void
plait_picker_class_init (PlaitPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_picker_finalize;
  widget_class->show = plait_picker_show;

  g_signal_new ("picked", PLAIT_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/canvas/picker.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPicker, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitPicker, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlaitPicker, nothing);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plait_picker_init (PlaitPicker *self)
{
  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_array_set_clear_func (self->choices, choice_clear);

  gtk_widget_init_template (GTK_WIDGET (self));
  plait_name_control (GTK_WIDGET (self->list), _ ("Choices"));
}
