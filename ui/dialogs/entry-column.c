#include "ui/dialogs/entry-column.h"

#include <glib/gi18n.h>

#include "engine/record/json.h"
#include "ui/widgets/controls.h"

struct _PlaitEntryColumn
{
  GtkBox parent_instance;

  char *name;
  guint min_entries;
  GPtrArray *entries; /* A line holds a linked box with one of these, then a remove button. */
};

G_DEFINE_FINAL_TYPE (PlaitEntryColumn, plait_entry_column, GTK_TYPE_BOX)

static guint changed_signal;
static guint entry_added_signal;

static void
emit_changed (PlaitEntryColumn *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static GtkWidget *
get_line (PlaitEntryColumn *self, guint index)
{
  return gtk_widget_get_parent (gtk_widget_get_parent (g_ptr_array_index (self->entries, index)));
}

static void
renumber (PlaitEntryColumn *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      GtkWidget *button = gtk_widget_get_last_child (get_line (self, i));
      /* Translators: the accessible name of a further entry of a list, as in "Key, part 2". */
      g_autofree char *numbered = g_strdup_printf (_ ("%s, part %u"), self->name, i + 1);
      const char *name = i == 0 ? self->name : numbered;
      g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), name);

      plait_name_control (g_ptr_array_index (self->entries, i), name);
      plait_name_control (button, remove);
      gtk_widget_set_visible (button, self->entries->len > self->min_entries);
    }
}

static void
remove_line (PlaitEntryColumn *self, guint index)
{
  GtkWidget *box = get_line (self, index);

  g_ptr_array_remove_index (self->entries, index);
  gtk_box_remove (GTK_BOX (self), box);
}

static void
on_remove (PlaitEntryColumn *self, GtkWidget *button)
{
  guint index = 0;

  while (get_line (self, index) != gtk_widget_get_parent (button))
    index++;

  if (self->entries->len > 1)
    gtk_widget_grab_focus (g_ptr_array_index (self->entries, index > 0 ? index - 1 : 1));

  remove_line (self, index);
  renumber (self);
  emit_changed (self);
}

static GtkWidget *
add_line (PlaitEntryColumn *self, PlaitSpan value)
{
  GtkWidget *entry = plait_entry_new (self->name);
  GtkWidget *remove = plait_icon_button_new ("list-remove-symbolic", _ ("Remove"));

  plait_entry_show_value (GTK_EDITABLE (entry), value);
  gtk_box_append (GTK_BOX (self), plait_hbox_new (4, plait_linked_box_new (entry), remove, NULL));
  g_ptr_array_add (self->entries, entry);

  g_signal_connect_object (entry, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (remove, "clicked", G_CALLBACK (on_remove), self, G_CONNECT_SWAPPED);
  g_signal_emit (self, entry_added_signal, 0, entry);
  return entry;
}

static void
show_line (PlaitEntryColumn *self, guint index, PlaitSpan value)
{
  if (index == self->entries->len)
    {
      add_line (self, value);
      return;
    }

  GtkEditable *entry = g_ptr_array_index (self->entries, index);

  g_signal_handlers_block_by_func (entry, emit_changed, self);
  plait_entry_show_value (entry, value);
  g_signal_handlers_unblock_by_func (entry, emit_changed, self);
}

/* Lines are reused, above all the one with the focus, whose picker may be the cause of @value. */
void
plait_entry_column_show (PlaitEntryColumn *self, PlaitSpan value)
{
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self));
  gboolean is_list = plait_json_kind (value) == PLAIT_KIND_ARRAY;
  gsize n_given = is_list ? plait_json_count (value) : !plait_span_is_absent (value);
  gsize n_lines = MAX (n_given, self->min_entries);
  PlaitJsonIter iter = plait_json_iter (value);

  for (guint i = self->entries->len; i-- > 0 && self->entries->len > n_lines;)
    if (n_lines == 0 || get_line (self, i) != focused)
      remove_line (self, i);

  for (guint i = 0; i < n_given; i++)
    show_line (self, i, is_list && plait_json_iter_next (&iter) ? iter.value : value);
  for (gsize i = n_given; i < n_lines; i++)
    show_line (self, i, PLAIT_ABSENT);
  renumber (self);
}

const GPtrArray *
plait_entry_column_get_entries (PlaitEntryColumn *self)
{
  return self->entries;
}

static void
on_add (PlaitEntryColumn *self)
{
  GtkWidget *entry = add_line (self, PLAIT_ABSENT);

  renumber (self);
  gtk_widget_grab_focus (entry);
  emit_changed (self);
}

GtkWidget *
plait_entry_column_make_add_button (PlaitEntryColumn *self)
{
  g_autofree char *name = g_strdup_printf (_ ("Add to %s"), self->name);
  GtkWidget *button = plait_add_button_new (_ ("Add"), name);

  g_signal_connect_object (button, "clicked", G_CALLBACK (on_add), self, G_CONNECT_SWAPPED);
  return button;
}

static void
plait_entry_column_finalize (GObject *object)
{
  PlaitEntryColumn *self = PLAIT_ENTRY_COLUMN (object);

  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->entries, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_entry_column_parent_class)->finalize (object);
}

static void
plait_entry_column_class_init (PlaitEntryColumnClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_entry_column_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  entry_added_signal = g_signal_new ("entry-added", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_ENTRY);
}

static void
plait_entry_column_init (PlaitEntryColumn *self)
{
  self->entries = g_ptr_array_new ();
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}

PlaitEntryColumn *
plait_entry_column_new (const char *name, guint min_entries)
{
  PlaitEntryColumn *self = g_object_new (PLAIT_TYPE_ENTRY_COLUMN, NULL);

  self->name = g_strdup (name);
  self->min_entries = min_entries;
  return self;
}
