#include "ui/dialogs/field-picker.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "engine/inspect/field-paths.h"
#include "engine/inspect/port-settings.h"
#include "ui/dialogs/field-item.h"

/* A larger tree starts folded. */
#define MAX_UNFOLDED 80

/* The list gives up some height to suggestions, so that the popover still fits a small screen. */
#define LIST_HEIGHT 250
#define SHORT_LIST_HEIGHT 140

struct _PlaitFieldPicker
{
  GtkPopover parent_instance;

  PlaitNodeDraft *draft;
  PlaitScope scope;
  const PlaitSetting *setting;
  PlaitFields *fields; /* Those on show, or NULL. */

  GtkEditable *search;
  AdwBin *suggestions;
  GtkWidget *scroller;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkLabel *status;
};

G_DEFINE_FINAL_TYPE (PlaitFieldPicker, plait_field_picker, GTK_TYPE_POPOVER)

static guint picked_signal;

static gboolean
wants_array (PlaitFieldPicker *self)
{
  return self->setting->kind == PLAIT_SETTING_ARRAY_PATH;
}

/* The fields whose whole names hold the searched text. One that it names exactly comes first. */
static GPtrArray *
list_matches (PlaitFieldPicker *self)
{
  g_autoptr (GPtrArray) all = plait_field_list_all (self->fields->root);
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  GPtrArray *matches = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    {
      PlaitField *field = g_ptr_array_index (all, i);
      g_autofree char *name = plait_field_dup_whole_name (field);
      g_autofree char *folded = g_utf8_casefold (name, -1);

      if (wants_array (self) && !plait_field_has_kind (field, PLAIT_KIND_ARRAY))
        continue;
      if (strstr (folded, wanted) != NULL)
        g_ptr_array_insert (matches, g_str_equal (folded, wanted) ? 0 : -1, field);
    }

  return matches;
}

static GListModel *
make_model (PlaitFieldPicker *self)
{
  gboolean is_flat = wants_array (self) || gtk_editable_get_text (self->search)[0] != '\0';
  g_autoptr (GPtrArray) listed = NULL;

  if (self->fields == NULL)
    return NULL;

  if (is_flat)
    {
      listed = list_matches (self);
      return plait_field_model_new (self->fields, listed, PLAIT_FIELDS_FLAT);
    }

  listed = plait_field_list_children (self->fields->root);
  return plait_field_model_new (self->fields, listed,
                                self->fields->n_fields <= MAX_UNFOLDED ? PLAIT_FIELDS_UNFOLDED
                                                                       : PLAIT_FIELDS_FOLDED);
}

static const char *
explain_emptiness (PlaitFieldPicker *self)
{
  if (self->fields == NULL && plait_node_draft_is_finding_fields (self->draft))
    return _ ("Reading the data…");
  if (self->fields == NULL)
    return _ ("No records arrive here yet. Wire this input to a source, give it a schema, or type "
              "the path.");
  if (gtk_editable_get_text (self->search)[0] != '\0')
    return _ ("No field matches. A path can also be typed.");
  return _ ("These records hold no array.");
}

static void
update_suggestions (PlaitFieldPicker *self)
{
  GtkWidget *suggestions = adw_bin_get_child (self->suggestions);
  gboolean on_show = suggestions != NULL && gtk_widget_get_visible (suggestions) &&
                     gtk_editable_get_text (self->search)[0] == '\0';

  gtk_widget_set_visible (GTK_WIDGET (self->suggestions), on_show);
  gtk_widget_set_size_request (self->scroller, -1, on_show ? SHORT_LIST_HEIGHT : LIST_HEIGHT);
}

static void
refill (PlaitFieldPicker *self)
{
  g_autoptr (GListModel) model = make_model (self);

  gtk_single_selection_set_model (self->selection, model);
  gtk_widget_set_visible (self->scroller, model != NULL && g_list_model_get_n_items (model) > 0);
  gtk_label_set_text (self->status, explain_emptiness (self));
  update_suggestions (self);
}

static void
follow_draft (PlaitFieldPicker *self)
{
  PlaitFields *fields = plait_node_draft_get_fields_for (self->draft, self->scope, self->setting);

  if (fields != NULL && fields == self->fields)
    return;

  g_clear_pointer (&self->fields, plait_fields_unref);
  self->fields = fields != NULL ? plait_fields_ref (fields) : NULL;
  refill (self);
}

static void
pick (PlaitFieldPicker *self, guint position)
{
  const PlaitField *field = plait_field_model_get (G_LIST_MODEL (self->selection), position);

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, picked_signal, 0, field);
}

static void
on_search_activated (PlaitFieldPicker *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (position != GTK_INVALID_LIST_POSITION)
    pick (self, position);
}

static void
plait_field_picker_show (GtkWidget *widget)
{
  PlaitFieldPicker *self = PLAIT_FIELD_PICKER (widget);

  gtk_editable_set_text (self->search, "");
  GTK_WIDGET_CLASS (plait_field_picker_parent_class)->show (widget);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
plait_field_picker_finalize (GObject *object)
{
  PlaitFieldPicker *self = PLAIT_FIELD_PICKER (object);

  g_clear_pointer (&self->fields, plait_fields_unref);
  g_clear_object (&self->draft);

  G_OBJECT_CLASS (plait_field_picker_parent_class)->finalize (object);
}

static void
plait_field_picker_class_init (PlaitFieldPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_field_picker_finalize;
  widget_class->show = plait_field_picker_show;

  picked_signal = g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/field-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, search);
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, suggestions);
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, list);
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, selection);
  gtk_widget_class_bind_template_child (widget_class, PlaitFieldPicker, status);
  gtk_widget_class_bind_template_callback (widget_class, refill);
  gtk_widget_class_bind_template_callback (widget_class, pick);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plait_field_picker_init (PlaitFieldPicker *self)
{
  g_autoptr (GtkListItemFactory) factory = plait_field_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
}

GtkWidget *
plait_field_picker_new (PlaitNodeDraft *draft, PlaitScope scope, const PlaitSetting *setting)
{
  PlaitFieldPicker *self = g_object_new (PLAIT_TYPE_FIELD_PICKER, NULL);
  GtkWidget *suggestions = plait_panels_make_suggestions (plait_node_draft_get_panels (draft),
                                                          setting);

  self->draft = g_object_ref (draft);
  self->scope = scope;
  self->setting = setting;
  g_signal_connect_object (draft, "changed", G_CALLBACK (follow_draft), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (self->suggestions, suggestions);
  if (suggestions != NULL)
    g_signal_connect_object (suggestions, "notify::visible", G_CALLBACK (update_suggestions), self,
                             G_CONNECT_SWAPPED);
  follow_draft (self);
  return GTK_WIDGET (self);
}
