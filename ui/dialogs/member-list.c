#include "ui/dialogs/member-list.h"

#include <glib/gi18n.h>

#include "engine/pipeline/members.h"
#include "ui/widgets/controls.h"

#define NAME_WIDTH 170

typedef struct
{
  char *original_name; /* NULL for one that was added. */
  char *value;         /* JSON. */
  GtkWidget *row;
  GtkEditable *name;
  GtkWidget *detail; /* The value's entry, or its description. */
  GtkWidget *remove;
} Member;

struct _PlaitMemberList
{
  GtkBox parent_instance;

  const PlaitMemberWords *words;
  GPtrArray *members;
  GString *removed; /* An object with null for each original name whose row was removed. */
};

G_DEFINE_FINAL_TYPE (PlaitMemberList, plait_member_list, GTK_TYPE_BOX)

static guint changed_signal;

static void
member_free (gpointer data)
{
  Member *member = data;

  g_free (member->original_name);
  g_free (member->value);
  g_free (member);
}

static void
name_numbered (GtkWidget *control, const char *format, guint number)
{
  g_autofree char *name = g_strdup_printf (_ (format), number);

  plait_name_control (control, name);
}

static void
renumber (PlaitMemberList *self)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = g_ptr_array_index (self->members, i);

      name_numbered (GTK_WIDGET (member->name), self->words->name, i + 1);
      name_numbered (member->remove, self->words->remove, i + 1);
      if (self->words->value != NULL)
        name_numbered (member->detail, self->words->value, i + 1);
    }

  gtk_widget_set_visible (GTK_WIDGET (self), self->members->len > 0);
}

static void
emit_changed (PlaitMemberList *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static Member *
find_member (PlaitMemberList *self, GtkWidget *control)
{
  guint index = 0;

  while (((Member *) g_ptr_array_index (self->members, index))->row !=
         gtk_widget_get_parent (control))
    index++;
  return g_ptr_array_index (self->members, index);
}

static void
on_value_changed (PlaitMemberList *self, GtkWidget *entry)
{
  Member *member = find_member (self, entry);

  g_free (member->value);
  member->value = plait_build_quote (gtk_editable_get_text (GTK_EDITABLE (entry)));
  emit_changed (self);
}

static void
on_remove (PlaitMemberList *self, GtkWidget *button)
{
  Member *member = find_member (self, button);

  if (member->original_name != NULL)
    plait_member_set (self->removed, member->original_name, PLAIT_SPAN ("null"));

  gtk_box_remove (GTK_BOX (self), member->row);
  g_ptr_array_remove (self->members, member);
  renumber (self);
  emit_changed (self);
}

static GtkWidget *
entry_new (PlaitMemberList *self, const char *text, const char *placeholder, GCallback on_changed)
{
  GtkWidget *entry = plait_entry_new (placeholder);

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), placeholder);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  g_signal_connect_object (entry, "changed", on_changed, self, G_CONNECT_SWAPPED);
  return entry;
}

static GtkWidget *
detail_new (PlaitMemberList *self, PlaitSpan value)
{
  gboolean is_typed = self->words->value != NULL;
  g_autofree char *text = is_typed ? plait_json_dup_text (value) : self->words->describe (value);

  if (is_typed)
    return entry_new (self, text, _ ("Default value"), G_CALLBACK (on_value_changed));
  return plait_filling_line_new (text, "dim-label");
}

static Member *
add_member (PlaitMemberList *self, const char *name, PlaitSpan value)
{
  Member *member = g_new0 (Member, 1);
  GtkWidget *entry = entry_new (self, name, _ ("Name"), G_CALLBACK (emit_changed));

  member->value = plait_span_dup (value);
  member->name = GTK_EDITABLE (entry);
  member->detail = detail_new (self, value);
  member->remove = plait_icon_button_new ("user-trash-symbolic", _ ("Remove"));
  g_signal_connect_object (member->remove, "clicked", G_CALLBACK (on_remove), self,
                           G_CONNECT_SWAPPED);

  gtk_widget_set_hexpand (entry, FALSE);
  gtk_widget_set_size_request (entry, NAME_WIDTH, -1);
  member->row = plait_hbox_new (8, entry, member->detail, member->remove, NULL);
  gtk_widget_add_css_class (member->row, "setting-row");

  gtk_box_append (GTK_BOX (self), member->row);
  g_ptr_array_add (self->members, member);
  return member;
}

void
plait_member_list_show (PlaitMemberList *self, const PlaitMemberWords *words, PlaitSpan object)
{
  g_return_if_fail (PLAIT_IS_MEMBER_LIST (self) && self->words == NULL);

  PlaitJsonIter iter = plait_json_iter (object);

  self->words = words;
  while (iter.has_names && plait_json_iter_next (&iter))
    {
      char *name = plait_json_dup_text (iter.name);

      add_member (self, name, iter.value)->original_name = name;
    }

  renumber (self);
}

void
plait_member_list_add (PlaitMemberList *self, const char *name, PlaitSpan value)
{
  const Member *member = add_member (self, name, value);

  renumber (self);
  gtk_widget_grab_focus (GTK_WIDGET (member->name));
  emit_changed (self);
}

/* A row that was added and never filled in counts for nothing. */
static gboolean
is_blank (const Member *member)
{
  return member->original_name == NULL && gtk_editable_get_text (member->name)[0] == '\0' &&
         plait_json_is_blank (plait_span_of_text (member->value));
}

char *
plait_member_list_check (PlaitMemberList *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  char *fault = NULL;

  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = g_ptr_array_index (self->members, i);
      const char *name = gtk_editable_get_text (member->name);
      gboolean is_wrong = !is_blank (member) &&
                          (name[0] == '\0' || !g_hash_table_add (seen, (gpointer) name));

      plait_set_style (GTK_WIDGET (member->name), "error", is_wrong);
      if (is_wrong && fault == NULL)
        fault = name[0] == '\0' ? g_strdup (_ ("A name is missing."))
                                : g_strdup_printf (_ ("The name “%s” is used twice."), name);
    }

  return fault;
}

char *
plait_member_list_dup_object (PlaitMemberList *self)
{
  g_autoptr (GString) object = g_string_new ("{");

  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = g_ptr_array_index (self->members, i);

      if (is_blank (member))
        continue;

      plait_build_name (object, gtk_editable_get_text (member->name));
      g_string_append (object, member->value);
    }

  return object->len > 1 ? g_strconcat (object->str, "}", NULL) : NULL;
}

char *
plait_member_list_dup_renames (PlaitMemberList *self)
{
  GString *renames = plait_members_copy (plait_span_of_string (self->removed));

  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = g_ptr_array_index (self->members, i);
      const char *name = gtk_editable_get_text (member->name);

      /* A new row under a removed one's name takes its place. */
      if (member->original_name == NULL &&
          plait_member_exists (plait_span_of_string (self->removed), name))
        plait_member_set (renames, name, PLAIT_ABSENT);
      else if (member->original_name != NULL && !g_str_equal (member->original_name, name))
        plait_member_set_text (renames, member->original_name, name);
    }

  return g_string_free (renames, FALSE);
}

static void
plait_member_list_finalize (GObject *object)
{
  PlaitMemberList *self = PLAIT_MEMBER_LIST (object);

  g_clear_pointer (&self->members, g_ptr_array_unref);
  g_string_free (self->removed, TRUE);

  G_OBJECT_CLASS (plait_member_list_parent_class)->finalize (object);
}

static void
plait_member_list_class_init (PlaitMemberListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_member_list_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plait_member_list_init (PlaitMemberList *self)
{
  self->members = g_ptr_array_new_with_free_func (member_free);
  self->removed = g_string_new ("{}");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_add_css_class (GTK_WIDGET (self), "settings-card");
}
