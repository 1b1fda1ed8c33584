#include "ui/dialogs/columns-dialog.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/dialogs/frame.h"
#include "ui/widgets/controls.h"

#define MAX_NAME_CHARACTERS 60

#define PLAIT_TYPE_COLUMNS_DIALOG (plait_columns_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlaitColumnsDialog, plait_columns_dialog, PLAIT, COLUMNS_DIALOG, AdwWindow)

/* The first choice of its drop-down is no column, and the rest are the spare ones. */
typedef struct
{
  PlaitMissingColumn *column;
  GtkDropDown *choice;
  GtkWidget *values;
} Row;

struct _PlaitColumnsDialog
{
  AdwWindow parent_instance;

  GtkLabel *summary;
  GtkBox *card;
  GtkWidget *remark;

  PlaitReplacement *replacement;
  PlaitColumnsMatched matched;
  GArray *list; /* Of Row. */
};

G_DEFINE_FINAL_TYPE (PlaitColumnsDialog, plait_columns_dialog, ADW_TYPE_WINDOW)

static char *
shorten (const char *name)
{
  return plait_message_shorten (plait_span_of_text (name), MAX_NAME_CHARACTERS);
}

static void
show_values (PlaitColumnsDialog *self, const Row *row)
{
  int match = row->column->match;
  const PlaitColumnSample *spare = match != PLAIT_NO_MATCH ? self->replacement->spare->pdata[match]
                                                           : NULL;

  gtk_label_set_text (GTK_LABEL (row->values),
                      spare != NULL ? spare->examples->str : _ ("It will be missing"));
  plait_set_style (row->values, "dim-label", spare != NULL);
  plait_set_style (row->values, "warning", spare == NULL);
}

/* A new column can be only one of the old ones, so another row that has it lets go. */
static void
on_choice_changed (PlaitColumnsDialog *self, GParamSpec *property, GtkDropDown *choice)
{
  guint selected = gtk_drop_down_get_selected (choice);

  for (guint i = 0; i < self->list->len; i++)
    {
      const Row *row = &g_array_index (self->list, Row, i);

      if (row->choice == choice)
        {
          row->column->match = (int) selected - 1;
          show_values (self, row);
        }
      else if (selected > 0 && gtk_drop_down_get_selected (row->choice) == selected)
        gtk_drop_down_set_selected (row->choice, 0);
    }
}

static GtkWidget *
caption_new (const char *text)
{
  GtkWidget *caption = plait_filling_line_new (text, "caption");

  gtk_widget_add_css_class (caption, "dim-label");
  return caption;
}

static GtkWidget *
old_side_new (const PlaitMissingColumn *column, const char *name)
{
  g_autofree char *titles = plait_message_list ((const char *const *) column->users);
  /* Translators: a list of nodes, each in quotes. */
  g_autofree char *use = g_strdup_printf (_ ("Used by %s"), titles);
  GtkWidget *uses = plait_paragraph_new (column->users[0] != NULL ? use : _ ("Passed on as it is"),
                                         "caption");
  GtkWidget *side = plait_vbox_new (2, plait_filling_line_new (name, "heading"), uses, NULL);

  gtk_widget_add_css_class (uses, "dim-label");
  if (column->examples != NULL)
    gtk_box_append (GTK_BOX (side), caption_new (column->examples));
  gtk_widget_set_valign (side, GTK_ALIGN_CENTER);
  return side;
}

static void
add_row (PlaitColumnsDialog *self, PlaitMissingColumn *column, GtkStringList *names)
{
  g_autofree char *name = shorten (column->name);
  g_autofree char *question = g_strdup_printf (_ ("New column for “%s”"), name);
  GtkWidget *choice = plait_drop_down_new (g_object_ref (names));
  Row row = { column, GTK_DROP_DOWN (choice), caption_new (NULL) };
  GtkWidget *new_side = plait_vbox_new (4, choice, row.values, NULL);
  GtkWidget *box = plait_hbox_new (12, old_side_new (column, name), new_side, NULL);

  plait_name_control (choice, question);
  gtk_drop_down_set_selected (row.choice, (guint) (column->match + 1));
  gtk_widget_set_sensitive (choice, self->replacement->spare->len > 0);
  g_signal_connect_object (choice, "notify::selected", G_CALLBACK (on_choice_changed), self,
                           G_CONNECT_SWAPPED);
  show_values (self, &row);

  gtk_box_set_homogeneous (GTK_BOX (box), TRUE);
  gtk_widget_add_css_class (box, "setting-row");
  gtk_box_append (self->card, box);
  g_array_append_val (self->list, row);
}

static void
fill (PlaitColumnsDialog *self)
{
  const PlaitReplacement *replacement = self->replacement;
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("No column"), NULL });
  g_autofree char *file = g_filename_display_basename (replacement->path);
  g_autofree char *summary = NULL;

  for (guint i = 0; i < replacement->spare->len; i++)
    gtk_string_list_take (names,
                          shorten (((PlaitColumnSample *) replacement->spare->pdata[i])->name));

  for (guint i = 0; i < replacement->missing->len; i++)
    if (((PlaitMissingColumn *) replacement->missing->pdata[i])->is_used)
      add_row (self, replacement->missing->pdata[i], names);

  summary = g_strdup_printf (
      ngettext ("“%s” lacks a column that the pipeline uses. What is it called now?",
                "“%s” lacks columns that the pipeline uses. What are they called now?",
                self->list->len),
      file);
  if (replacement->spare->len == 0)
    {
      g_free (summary);
      summary = g_strdup_printf (
          _ ("“%s” lacks what is listed here, and has no new column to take its place."), file);
    }

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->remark, replacement->spare->len > 0);
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitColumnsDialog *self = PLAIT_COLUMNS_DIALOG (widget);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  /* A run may have questions of its own. */
  gtk_widget_set_visible (widget, FALSE);
  self->matched (parent, self->replacement);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
plait_columns_dialog_finalize (GObject *object)
{
  PlaitColumnsDialog *self = PLAIT_COLUMNS_DIALOG (object);

  plait_replacement_free (self->replacement);
  g_array_unref (self->list);

  G_OBJECT_CLASS (plait_columns_dialog_parent_class)->finalize (object);
}

static void
plait_columns_dialog_class_init (PlaitColumnsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plait_columns_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/columns-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitColumnsDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PlaitColumnsDialog, card);
  gtk_widget_class_bind_template_child (widget_class, PlaitColumnsDialog, remark);
  plait_dialog_class_install_apply (widget_class, apply);
}

static void
plait_columns_dialog_init (PlaitColumnsDialog *self)
{
  self->list = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
  plait_dialog_add_header_bar (ADW_WINDOW (self));
}

void
plait_show_columns_dialog (GtkWindow *parent,
                           PlaitDocument *document,
                           PlaitReplacement *replacement,
                           PlaitMatchesTerm term,
                           PlaitColumnsMatched matched)
{
  PlaitColumnsDialog *self = g_object_new (PLAIT_TYPE_COLUMNS_DIALOG, NULL);

  self->replacement = replacement;
  self->matched = matched;
  g_signal_connect_object (document, "is-held", G_CALLBACK (gtk_widget_get_visible), self,
                           G_CONNECT_SWAPPED);
  fill (self);
  gtk_button_set_label (GTK_BUTTON (gtk_window_get_default_widget (GTK_WINDOW (self))),
                        term == PLAIT_MATCHES_ARE_KEPT ? _ ("_Replace File") : _ ("_Run"));
  if (term == PLAIT_MATCHES_FOR_ONE_RUN)
    gtk_label_set_text (GTK_LABEL (self->remark),
                        _ ("These matches are for this run. The pipeline stays as it is."));

  plait_present_dialog (GTK_WINDOW (self), parent);
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}
