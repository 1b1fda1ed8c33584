/* The form of a heading's filter: a checklist of the column's values, and perhaps a range. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/background-task.h"
#include "ui/table/column-request.h"
#include "ui/table/forms.h"
#include "ui/table/recipes.h"
#include "ui/table/tick-list.h"
#include "ui/table/value-filter.h"
#include "ui/widgets/controls.h"

typedef struct
{
  PlaitTableForm *form;
  PlaitValueFilter *filter;
  GCancellable *counting;
  char *sought;          /* What is being searched for, or was last; or NULL. */
  gboolean applies_next; /* Once that has been found. */
  guint64 n_rows;
  gboolean has_unreadable;

  GtkEditable *bounds[2]; /* NULL where the column has no range. */
  GtkEditable *search;
  GtkCheckButton *all;
  PlaitTickList *list;
  GtkLabel *cut;
  GtkCheckButton *others;
} Filter;

static PlaitTickEntry
get_entry (gpointer state, guint entry)
{
  const Filter *self = state;
  const PlaitColumnValue *value = plait_value_filter_get_entry (self->filter, entry);

  return (PlaitTickEntry){ value->text != NULL ? value->text : C_ ("value", "blank"),
                           value->text == NULL, value->count,
                           plait_value_filter_is_ticked (self->filter, entry) };
}

static void
tick_entry (gpointer state, guint entry, gboolean is_ticked)
{
  Filter *self = state;

  plait_value_filter_tick (self->filter, entry, is_ticked);
  plait_table_form_update (self->form);
}

static void
tick_all (Filter *self)
{
  plait_value_filter_tick_all (self->filter, gtk_check_button_get_active (self->all));
  plait_tick_list_update (self->list);
  plait_table_form_update (self->form);
}

static void
tick_others (Filter *self)
{
  plait_value_filter_set_keeps_others (self->filter, gtk_check_button_get_active (self->others));
  plait_table_form_update (self->form);
}

static gpointer
count_values (gpointer input, GCancellable *cancellable, GError **error)
{
  const PlaitColumnRequest *request = input;

  return plait_column_values_new (request->listing, g_array_index (request->numbers, guint, 0),
                                  request->search, cancellable, error);
}

static void
show_what_is_cut (Filter *self, const PlaitColumnValues *values)
{
  g_autofree char *listed = plait_count_to_text (values->values->len);
  g_autofree char *found = plait_count_to_text (values->n_found);
  g_autofree char *text = g_strdup_printf (
      _ ("These are the %s most common of %s values. Search to find any other."), listed, found);
  gboolean is_empty = plait_value_filter_get_n_entries (self->filter) == 0;

  gtk_label_set_text (self->cut, is_empty ? _ ("No values found") : text);
  plait_table_form_show_control (self->cut, is_empty || values->n_found > values->values->len);
  plait_table_form_show_control (self->all, !is_empty);
  plait_table_form_show_control (self->list, !is_empty);
}

static void
on_counted (gpointer state, gpointer result, const GError *error)
{
  Filter *self = state;
  PlaitColumnValues *values = result;

  if (values == NULL)
    {
      plait_table_form_say (self->form, error->message, TRUE);
      return;
    }

  for (guint i = 0; i < G_N_ELEMENTS (self->bounds) && self->bounds[i] != NULL; i++)
    if (values->least != NULL && !self->has_unreadable)
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->bounds[i]),
                                      i == 0 ? values->least : values->greatest);

  self->n_rows = values->rows;
  plait_tick_list_reset (self->list, 0);
  plait_value_filter_take_values (self->filter, values, self->sought);
  plait_tick_list_reset (self->list, plait_value_filter_get_n_entries (self->filter));
  show_what_is_cut (self, values);
  plait_table_form_update (self->form);

  if (self->applies_next)
    gtk_widget_activate_default (GTK_WIDGET (self->list));
}

static void
count (Filter *self)
{
  static const PlaitBackgroundTaskType task = { count_values, on_counted,
                                                (GDestroyNotify) plait_column_request_free,
                                                (GDestroyNotify) plait_column_values_free };
  PlaitColumnRequest *request = plait_column_request_new (
      plait_table_form_get_listing (self->form), plait_table_form_get_columns (self->form));
  const char *typed = gtk_editable_get_text (self->search);

  g_free (self->sought);
  self->sought = *typed != '\0' ? g_strdup (typed) : NULL;
  request->search = g_strdup (self->sought);
  self->applies_next = FALSE;
  plait_background_task_start (&self->counting, &task, request, self);
  plait_table_form_update (self->form);
}

/* Enter is for what has been typed, which may not have been found yet. */
static void
apply_search (Filter *self)
{
  self->applies_next = self->counting != NULL;
  if (!self->applies_next)
    gtk_widget_activate_default (GTK_WIDGET (self->search));
}

static void
add_range (Filter *self)
{
  const char *const names[] = { C_ ("range", "From"), C_ ("range", "To") };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  for (guint i = 0; i < G_N_ELEMENTS (self->bounds); i++)
    {
      self->bounds[i] = GTK_EDITABLE (plait_entry_new (names[i]));
      g_object_set (self->bounds[i], "width-chars", 10, "max-width-chars", 10, "hexpand", TRUE,
                    NULL);
      g_signal_connect_swapped (self->bounds[i], "changed", G_CALLBACK (plait_table_form_update),
                                self->form);
      gtk_box_append (GTK_BOX (row), gtk_label_new (names[i]));
      gtk_box_append (GTK_BOX (row), GTK_WIDGET (self->bounds[i]));
    }

  plait_table_form_add (self->form, NULL, row);
}

static char *
build (PlaitTableForm *form, gpointer state)
{
  static const PlaitTickSource source = { get_entry, tick_entry };
  const PlaitColumnSummary *summary = plait_table_form_get_data (form);
  const PlaitColumn *column = plait_table_form_get_column (form);
  Filter *self = state;

  self->form = form;
  self->has_unreadable = summary == NULL || summary->counts[PLAIT_CELL_UNREADABLE] > 0;
  self->filter = plait_value_filter_new (column, self->has_unreadable);
  if (column->has_text_dates)
    gtk_label_set_max_width_chars (
        plait_table_form_add (
            form, NULL,
            plait_paragraph_new (
                _ ("To filter by a range of days, change this column’s kind to Date."), "caption")),
        1);
  else if (column->reads_as == PLAIT_COLUMN_NUMBER || column->reads_as == PLAIT_COLUMN_DATE)
    add_range (self);

  self->search = GTK_EDITABLE (plait_table_form_add_search (form, _ ("Search the values")));
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (count), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (apply_search), self);

  self->all = plait_table_form_add (
      form, NULL,
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", C_ ("values", "All"), "active", TRUE, NULL));
  g_signal_connect_swapped (self->all, "toggled", G_CALLBACK (tick_all), self);
  self->list = plait_table_form_add (form, NULL, g_object_new (PLAIT_TYPE_TICK_LIST, NULL));
  plait_tick_list_set_source (self->list, &source, self, _ ("Values"));
  self->others = plait_table_form_add (form, NULL,
                                       g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                                     _ ("Any other value, now or later"), "active",
                                                     TRUE, NULL));
  g_signal_connect_swapped (self->others, "toggled", G_CALLBACK (tick_others), self);
  self->cut = plait_table_form_add (form, NULL, plait_paragraph_new ("", "caption"));
  gtk_label_set_max_width_chars (self->cut, 1);
  plait_table_form_show_control (self->cut, FALSE);

  count (self);
  return plait_table_form_name_columns (form, _ ("Filter by %s"));
}

static void
follow_ticks (Filter *self)
{
  guint n_entries = plait_value_filter_get_n_entries (self->filter);
  guint n_ticked = 0;

  for (guint i = 0; i < n_entries; i++)
    n_ticked += plait_value_filter_is_ticked (self->filter, i);

  g_signal_handlers_block_by_func (self->all, tick_all, self);
  gtk_check_button_set_active (self->all, n_ticked == n_entries);
  gtk_check_button_set_inconsistent (self->all, n_ticked > 0 && n_ticked < n_entries);
  g_signal_handlers_unblock_by_func (self->all, tick_all, self);

  g_signal_handlers_block_by_func (self->others, tick_others, self);
  gtk_check_button_set_active (self->others, plait_value_filter_keeps_others (self->filter));
  gtk_widget_set_sensitive (GTK_WIDGET (self->others),
                            self->sought == NULL && self->counting == NULL);
  g_signal_handlers_unblock_by_func (self->others, tick_others, self);
}

static gboolean
read_range (Filter *self)
{
  gboolean is_sound = TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (self->bounds) && self->bounds[i] != NULL; i++)
    {
      gboolean is_read = plait_value_filter_set_bound (self->filter, i > 0,
                                                       gtk_editable_get_text (self->bounds[i]));

      plait_set_style (GTK_WIDGET (self->bounds[i]), "error", !is_read);
      is_sound &= is_read;
    }

  return is_sound;
}

static char *
describe_outcome (const Filter *self)
{
  g_autofree char *all = plait_count_to_text (self->n_rows);
  g_autofree char *kept = NULL;
  guint64 n_kept = 0;

  if (self->counting != NULL)
    return g_strdup (_ ("Counting…"));
  if (!plait_value_filter_count (self->filter, &n_kept))
    return NULL;

  kept = plait_count_to_text (n_kept);
  return g_strdup_printf (ngettext ("Keeps %s of %s row", "Keeps %s of %s rows", self->n_rows),
                          kept, all);
}

static PlaitTableEdit *
make_edit (PlaitTableForm *form, gpointer state)
{
  const PlaitColumn *column = plait_table_form_get_column (form);
  Filter *self = state;
  g_autofree char *outcome = NULL;
  g_autofree char *condition = NULL;

  follow_ticks (self);
  if (!read_range (self))
    {
      plait_table_form_say (form,
                            column->reads_as == PLAIT_COLUMN_DATE
                                ? _ ("Type a date such as 2026-04-03.")
                                : _ ("Type a number such as 1200.5."),
                            TRUE);
      return NULL;
    }

  outcome = describe_outcome (self);
  plait_table_form_say (form, outcome, FALSE);
  if (self->counting == NULL || (self->sought == NULL && self->n_rows == 0))
    condition = plait_value_filter_dup_condition (self->filter);
  return condition != NULL ? plait_recipe_filter (column, condition) : NULL;
}

static void
clear (gpointer state)
{
  Filter *self = state;

  plait_background_task_stop (&self->counting);
  plait_value_filter_free (self->filter);
  g_free (self->sought);
}

const PlaitTableFormType plait_filter_form = { N_ ("_Filter"), sizeof (Filter), build, make_edit,
                                               clear };
