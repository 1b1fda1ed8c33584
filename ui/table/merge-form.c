/* The form that joins another table on the chosen columns. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/column-hints.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"
#include "ui/table/column-request.h"
#include "ui/table/forms.h"
#include "ui/table/other-tables.h"
#include "ui/table/recipes.h"

#define MAX_TRIED_TABLES 8

/* The other table, and for each chosen column its likely partner there. */
typedef struct
{
  PlaitListing *listing;
  PlaitPartnerHint *partners;
} Other;

typedef struct
{
  PlaitTableForm *form;
  GPtrArray *tables;
  GCancellable *reading;
  Other *other; /* NULL until the chosen table has been read. */

  GtkDropDown *table;
  GPtrArray *partners; /* A drop-down list for each chosen column. */
  GtkDropDown *method;
} Merge;

static const char *const methods[][2] = {
  { "left_join", N_ ("All of this table") },
  { "inner_join", N_ ("Only matches") },
  { "outer_join", N_ ("All of both") },
};

static void
free_other (gpointer data)
{
  Other *other = data;

  g_clear_pointer (&other->listing, plait_listing_unref);
  g_free (other->partners);
  g_free (other);
}

static Other *
read_table (const PlaitColumnRequest *request,
            PlaitPortRecords *table,
            GCancellable *cancellable,
            GError **error)
{
  Other *other = g_new0 (Other, 1);
  gboolean is_read = FALSE;

  other->partners = g_new0 (PlaitPartnerHint, request->numbers->len);
  other->listing = plait_listing_new (table, &(PlaitQuery){ 0 }, NULL, cancellable, error);
  is_read = other->listing != NULL;
  for (guint i = 0; is_read && i < request->numbers->len; i++)
    is_read = plait_listing_hint_partner (request->listing,
                                          g_array_index (request->numbers, guint, i),
                                          other->listing, &other->partners[i], cancellable, error);

  if (!is_read)
    g_clear_pointer (&other, free_other);
  return other;
}

/* The first that has anything in common with the first chosen column, or else the very first. */
static gpointer
read_likeliest (gpointer input, GCancellable *cancellable, GError **error)
{
  const PlaitColumnRequest *request = input;
  Other *best = NULL;

  for (guint i = 0; i < request->tables->len && (best == NULL || best->partners[0].score == 0); i++)
    {
      Other *other = read_table (request, request->tables->pdata[i], cancellable, error);

      if (other != NULL && best != NULL && other->partners[0].score == 0)
        {
          free_other (other);
          continue;
        }

      g_clear_pointer (&best, free_other);
      if (other == NULL)
        return NULL;
      best = other;
    }

  return best;
}

static void
on_read (gpointer state, gpointer result, const GError *error)
{
  Merge *self = state;
  Other *other = result;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint number = 0;

  if (other == NULL)
    {
      plait_table_form_say (self->form, error->message, TRUE);
      return;
    }

  for (guint i = 0; i < plait_column_list_get_count (other->listing->columns); i++)
    gtk_string_list_append (names, plait_column_list_get (other->listing->columns, i)->name);
  for (guint i = 0; i < self->partners->len; i++)
    {
      gtk_drop_down_set_model (self->partners->pdata[i], G_LIST_MODEL (names));
      gtk_drop_down_set_selected (self->partners->pdata[i], other->partners[i].column);
    }

  self->other = other;
  g_ptr_array_find (self->tables, other->listing->records, &number);
  gtk_drop_down_set_selected (self->table, number);
  plait_table_form_update (self->form);
}

static void
read_tables (Merge *self, guint first, guint count)
{
  static const PlaitBackgroundTaskType task = { read_likeliest, on_read,
                                                (GDestroyNotify) plait_column_request_free,
                                                free_other };
  PlaitColumnRequest *request = plait_column_request_new (
      plait_table_form_get_listing (self->form), plait_table_form_get_columns (self->form));

  request->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_port_records_unref);
  for (guint i = first; i < MIN (first + count, self->tables->len); i++)
    g_ptr_array_add (request->tables, plait_port_records_ref (self->tables->pdata[i]));

  plait_discard_pointer (&self->other, free_other);
  plait_background_task_start (&self->reading, &task, request, self);
  plait_table_form_update (self->form);
}

static void
follow_table (Merge *self)
{
  guint chosen = gtk_drop_down_get_selected (self->table);

  if (chosen < self->tables->len &&
      (self->other == NULL || self->other->listing->records != self->tables->pdata[chosen]))
    read_tables (self, chosen, 1);
}

static char *
build (PlaitTableForm *form, gpointer state)
{
  const GPtrArray *columns = plait_table_form_get_columns (form);
  const PlaitMergeQuestion *question = plait_table_form_get_data (form);
  GtkStringList *titles = gtk_string_list_new (NULL);
  GtkStringList *labels = gtk_string_list_new (NULL);
  Merge *self = state;

  self->form = form;
  self->tables = g_ptr_array_ref (question->tables);
  for (guint i = 0; i < self->tables->len; i++)
    gtk_string_list_take (
        titles, plait_name_table (question->pipeline,
                                  ((const PlaitPortRecords *) self->tables->pdata[i])->node));
  self->table = plait_table_form_add_choice (form, _ ("Other table"), titles);
  g_signal_connect_swapped (self->table, "notify::selected", G_CALLBACK (follow_table), self);

  self->partners = g_ptr_array_new ();
  for (guint i = 0; i < columns->len; i++)
    {
      g_autofree char *name = plait_message_shorten (
          plait_span_of_text (((const PlaitColumn *) columns->pdata[i])->name),
          PLAIT_EXCERPT_CHARACTERS);
      /* Translators: a column's name, before a list of the other table's columns. */
      g_autofree char *label = g_strdup_printf (_ ("“%s” matches"), name);

      g_ptr_array_add (self->partners,
                       plait_table_form_add_choice (form, label, gtk_string_list_new (NULL)));
    }

  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    gtk_string_list_append (labels, _ (methods[i][1]));
  self->method = plait_table_form_add_choice (form, _ ("Rows to keep"), labels);

  read_tables (self, 0, MAX_TRIED_TABLES);
  return plait_table_form_name_columns (form, _ ("Merge on %s"));
}

static PlaitTableEdit *
make_edit (PlaitTableForm *form, gpointer state)
{
  const Merge *self = state;
  g_autoptr (GPtrArray) partners = g_ptr_array_new ();

  if (self->other == NULL)
    return NULL;

  for (guint i = 0; i < self->partners->len; i++)
    {
      guint number = gtk_drop_down_get_selected (self->partners->pdata[i]);
      const PlaitColumnList *columns = self->other->listing->columns;

      if (number >= plait_column_list_get_count (columns) ||
          plait_column_list_get (columns, number)->path == NULL)
        return NULL;
      g_ptr_array_add (partners, (gpointer) plait_column_list_get (columns, number));
    }

  return plait_recipe_merge (plait_table_form_get_columns (form), self->other->listing, partners,
                             methods[gtk_drop_down_get_selected (self->method)][0]);
}

static void
clear (gpointer state)
{
  Merge *self = state;

  plait_background_task_stop (&self->reading);
  plait_discard_pointer (&self->other, free_other);
  plait_discard_pointer (&self->tables, g_ptr_array_unref);
  g_ptr_array_unref (self->partners);
}

const PlaitTableFormType plait_merge_form = { N_ ("_Merge"), sizeof (Merge), build, make_edit,
                                              clear };
