#include "ui/dialogs/settings-form.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

typedef struct
{
  const char *name; /* As declared; NULL for the settings of no group. */
  GtkWidget *box;
  GtkWidget *card;
} Group;

struct _PlaitSettingsForm
{
  GtkBox parent_instance;

  GArray *groups;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (PlaitSettingsForm, plait_settings_form, GTK_TYPE_BOX)

static gboolean
has_visible_child (GtkWidget *parent)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      return TRUE;
  return FALSE;
}

static void
update_visibility (PlaitSettingsForm *self)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      const Group *group = &g_array_index (self->groups, Group, i);

      gtk_widget_set_visible (group->box, has_visible_child (group->card));
    }

  gtk_widget_set_visible (GTK_WIDGET (self), has_visible_child (GTK_WIDGET (self)));
}

static GtkWidget *
ensure_card (PlaitSettingsForm *self, const char *name)
{
  Group group = { .name = name };

  for (guint i = 0; i < self->groups->len; i++)
    if (g_strcmp0 (g_array_index (self->groups, Group, i).name, name) == 0)
      return g_array_index (self->groups, Group, i).card;

  group.box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  group.card = plait_card_new ();
  if (name != NULL)
    gtk_box_append (GTK_BOX (group.box), plait_paragraph_new (_ (name), "heading"));
  gtk_box_append (GTK_BOX (group.box), group.card);

  gtk_box_append (GTK_BOX (self), group.box);
  g_array_append_val (self->groups, group);
  return group.card;
}

void
plait_settings_form_add (PlaitSettingsForm *self,
                         PlaitNodeDraft *draft,
                         const PlaitSetting *setting,
                         const PlaitEditor *editor)
{
  GtkWidget *row = plait_setting_row_new (draft, PLAIT_NODE_SCOPE, setting, editor);
  gboolean is_section = editor->layout == PLAIT_LAYOUT_SECTION;

  /* After the rows, so that a group is not hidden when one of its rows makes way for another. */
  if (self->rows->len == 0)
    g_signal_connect_object (draft, "changed", G_CALLBACK (update_visibility), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  gtk_box_append (is_section ? GTK_BOX (self) : GTK_BOX (ensure_card (self, setting->group)), row);
  g_ptr_array_add (self->rows, row);
  update_visibility (self);
}

void
plait_settings_form_order_groups (PlaitSettingsForm *self, const char *const *groups)
{
  for (guint i = 0; i < PLAIT_MAX_ORDERED_GROUPS && groups[i] != NULL; i++)
    {
      GtkWidget *card = ensure_card (self, groups[i]);

      gtk_widget_insert_before (gtk_widget_get_parent (card), GTK_WIDGET (self), NULL);
      for (GtkWidget *row = gtk_widget_get_first_child (card); row != NULL;
           row = gtk_widget_get_next_sibling (row))
        if (g_ptr_array_remove (self->rows, row))
          g_ptr_array_add (self->rows, row);
    }

  update_visibility (self);
}

GPtrArray *
plait_settings_form_list_rows (PlaitSettingsForm *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < self->rows->len; i++)
    if (gtk_widget_get_visible (g_ptr_array_index (self->rows, i)))
      g_ptr_array_add (rows, g_ptr_array_index (self->rows, i));
  return rows;
}

PlaitSettingRow *
plait_settings_form_find_problem (PlaitSettingsForm *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (plait_setting_row_has_problem (g_ptr_array_index (self->rows, i)))
      return g_ptr_array_index (self->rows, i);
  return NULL;
}

static void
plait_settings_form_finalize (GObject *object)
{
  PlaitSettingsForm *self = PLAIT_SETTINGS_FORM (object);

  g_clear_pointer (&self->groups, g_array_unref);
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (plait_settings_form_parent_class)->finalize (object);
}

static void
plait_settings_form_class_init (PlaitSettingsFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_settings_form_finalize;
}

static void
plait_settings_form_init (PlaitSettingsForm *self)
{
  self->groups = g_array_new (FALSE, FALSE, sizeof (Group));
  self->rows = g_ptr_array_new ();
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 16, "visible", FALSE,
                NULL);
}
