#include "ui/table/form.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/discard.h"
#include "ui/document/wording.h"
#include "ui/widgets/controls.h"

#define MAX_NAMED_COLUMNS 3

struct _PlaitTableForm
{
  GtkPopover parent_instance;

  const PlaitTableFormType *type;
  gpointer state;
  gpointer data;
  gboolean is_ready; /* It is built, and is not being brought up to date or disposed of. */
  PlaitListing *listing;
  GPtrArray *columns;

  GtkLabel *title;
  GtkBox *controls;
  GtkSizeGroup *labels;
  GtkLabel *remark;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (PlaitTableForm, plait_table_form, GTK_TYPE_POPOVER)

PlaitListing *
plait_table_form_get_listing (PlaitTableForm *self)
{
  return self->listing;
}

const GPtrArray *
plait_table_form_get_columns (PlaitTableForm *self)
{
  return self->columns;
}

const PlaitColumn *
plait_table_form_get_column (PlaitTableForm *self)
{
  return g_ptr_array_index (self->columns, 0);
}

gpointer
plait_table_form_get_data (PlaitTableForm *self)
{
  return self->data;
}

char *
plait_table_form_name_columns (PlaitTableForm *self, const char *format)
{
  const char *names[MAX_NAMED_COLUMNS + 1] = { NULL };
  guint count = self->columns->len;
  g_autofree char *list = NULL;
  g_autofree char *plain = NULL;

  for (guint i = 0; i < MIN (count, MAX_NAMED_COLUMNS); i++)
    names[i] = ((const PlaitColumn *) self->columns->pdata[i])->name;

  list = count <= MAX_NAMED_COLUMNS
             ? plait_message_list (names)
             : plait_count_format (ngettext ("%s column", "%s columns", count), count);
  plain = plait_message_to_text (list);
  return g_strdup_printf (format, plain);
}

static PlaitTableEdit *
make_edit (PlaitTableForm *self)
{
  PlaitTableEdit *edit = NULL;

  self->is_ready = FALSE;
  edit = self->type->make_edit (self, self->state);
  self->is_ready = TRUE;
  return edit;
}

void
plait_table_form_update (PlaitTableForm *self)
{
  g_autoptr (PlaitTableEdit) edit = NULL;

  if (!self->is_ready)
    return;

  edit = make_edit (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->button), edit != NULL);
}

static void
apply (PlaitTableForm *self)
{
  g_autoptr (PlaitTableEdit) edit = make_edit (self);

  if (edit == NULL)
    return;

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit_by_name (self, "apply", edit);
}

/* Enter applies from a check button too, since Space is there for that. */
static gboolean
on_key_pressed (PlaitTableForm *self, guint key, guint code, GdkModifierType held)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) ||
      ((held & GDK_CONTROL_MASK) == 0 && !GTK_IS_CHECK_BUTTON (focus)))
    return FALSE;

  apply (self);
  return TRUE;
}

gpointer
plait_table_form_add (PlaitTableForm *self, const char *label, GtkWidget *control)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  if (label != NULL)
    {
      GtkWidget *caption = g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0F,
                                         "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20,
                                         NULL);

      gtk_size_group_add_widget (self->labels, caption);
      gtk_box_append (GTK_BOX (row), caption);
      plait_name_control (control, label);
    }

  gtk_widget_set_hexpand (control, TRUE);
  gtk_box_append (GTK_BOX (row), control);
  gtk_box_append (self->controls, row);
  return control;
}

static gpointer
add_followed (PlaitTableForm *self, const char *label, GtkWidget *control, const char *signal)
{
  g_signal_connect_swapped (control, signal, G_CALLBACK (plait_table_form_update), self);
  return plait_table_form_add (self, label, control);
}

GtkEditable *
plait_table_form_add_entry (PlaitTableForm *self,
                            const char *label,
                            const char *text,
                            const char *placeholder)
{
  GtkWidget *entry = plait_entry_new (label);

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), placeholder);
  return add_followed (self, label, entry, "changed");
}

GtkCheckButton *
plait_table_form_add_flag (PlaitTableForm *self, const char *label, gboolean is_on)
{
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "child",
                                    plait_filling_line_new (label, NULL), "active", is_on, NULL);

  plait_name_control (button, label);
  return add_followed (self, NULL, button, "toggled");
}

GtkWidget *
plait_table_form_add_search (PlaitTableForm *self, const char *name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", name, NULL);

  plait_name_control (entry, name);
  g_signal_connect_swapped (entry, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  return plait_table_form_add (self, NULL, entry);
}

GtkDropDown *
plait_table_form_add_choice (PlaitTableForm *self, const char *label, GtkStringList *items)
{
  return add_followed (self, label, plait_drop_down_new (items), "notify::selected");
}

void
plait_table_form_show_control (gpointer control, gboolean is_visible)
{
  gtk_widget_set_visible (gtk_widget_get_parent (control), is_visible);
}

void
plait_table_form_say (PlaitTableForm *self, const char *text, gboolean is_fault)
{
  g_autofree char *worded = plait_node_label_message (NULL, text);

  gtk_label_set_text (self->remark, worded != NULL ? worded : "");
  plait_set_style (GTK_WIDGET (self->remark), "error", is_fault);
  plait_set_style (GTK_WIDGET (self->remark), "dim-label", !is_fault);
}

PlaitTableForm *
plait_table_form_new (const PlaitTableFormType *type,
                      PlaitListing *listing,
                      GPtrArray *columns,
                      gpointer data)
{
  PlaitTableForm *self = g_object_new (PLAIT_TYPE_TABLE_FORM, NULL);
  g_autofree char *title = NULL;

  self->type = type;
  self->state = g_malloc0 (type->state_size);
  self->listing = plait_listing_ref (listing);
  self->columns = g_ptr_array_ref (columns);

  self->data = data;
  title = type->build (self, self->state);
  self->data = NULL;
  self->is_ready = TRUE;

  gtk_label_set_text (self->title, title);
  plait_name_control (GTK_WIDGET (self), title);
  gtk_button_set_label (self->button, _ (type->verb));
  plait_table_form_update (self);
  return self;
}

static void
plait_table_form_dispose (GObject *object)
{
  PlaitTableForm *self = PLAIT_TABLE_FORM (object);

  self->is_ready = FALSE;
  G_OBJECT_CLASS (plait_table_form_parent_class)->dispose (object);

  if (self->state != NULL && self->type->clear != NULL)
    self->type->clear (self->state);
  g_clear_pointer (&self->state, g_free);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  plait_discard_pointer (&self->listing, plait_listing_unref);
}

static void
plait_table_form_class_init (PlaitTableFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_table_form_dispose;

  g_signal_new ("apply", PLAIT_TYPE_TABLE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/plait/Plait/table/form.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitTableForm, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitTableForm, controls);
  gtk_widget_class_bind_template_child (widget_class, PlaitTableForm, labels);
  gtk_widget_class_bind_template_child (widget_class, PlaitTableForm, remark);
  gtk_widget_class_bind_template_child (widget_class, PlaitTableForm, button);
  gtk_widget_class_bind_template_callback (widget_class, apply);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_table_form_init (PlaitTableForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
