/* The forms that group by some columns, and that pivot one. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/table/forms.h"
#include "ui/table/formulas.h"
#include "ui/table/recipes.h"
#include "ui/table/tick-list.h"
#include "ui/widgets/controls.h"

/* More columns than this get a search. */
#define MAX_UNSEARCHED 12

typedef struct
{
  const char *op;
  const char *label;
} Calculation;

/* The columns that the form is not about, each with a tick. */
typedef struct
{
  PlaitTableForm *form;
  GPtrArray *columns;
  GPtrArray *found;  /* Those that the search has left. */
  GPtrArray *ticked; /* In the order ticked, which is that of the result. */
  PlaitTickList *list;
} Others;

typedef struct
{
  Others others;
  GtkCheckButton *counts_rows;
  GtkDropDown *calculation;
  GtkDropDown *value;
  GtkDropDown *period;
  GtkCheckButton *branch;
} Reshape;

static const Calculation group_calculations[] = {
  { "sum", N_ ("Sum") },
  { "mean", N_ ("Mean") },
  { "median", N_ ("Median") },
  { "min", N_ ("Least") },
  { "max", N_ ("Greatest") },
  { "count_distinct", N_ ("Different values") },
  { NULL, NULL },
};

static const Calculation pivot_calculations[] = {
  { "sum", N_ ("Sum") },
  { "only", N_ ("The value as it is") },
  { "count", N_ ("Count of rows") },
  { "mean", N_ ("Mean") },
  { "min", N_ ("Least") },
  { "max", N_ ("Greatest") },
  { NULL, NULL },
};

/* Each but the first is named as its formula is. */
static const Calculation periods[] = {
  { "", N_ ("As they are") },       { "month", N_ ("By month") }, { "week", N_ ("By week") },
  { "quarter", N_ ("By quarter") }, { "year", N_ ("By year") },   { NULL, NULL },
};

static const PlaitColumn *
get_other (const Others *others, guint index)
{
  return g_ptr_array_index (others->columns, index);
}

static PlaitTickEntry
get_entry (gpointer owner, guint entry)
{
  const Others *others = owner;
  const PlaitColumn *column = g_ptr_array_index (others->found, entry);

  return (PlaitTickEntry){ .text = column->name,
                           .is_ticked = g_ptr_array_find (others->ticked, column, NULL) };
}

static void
tick_entry (gpointer owner, guint entry, gboolean is_ticked)
{
  Others *others = owner;

  if (is_ticked)
    g_ptr_array_add (others->ticked, others->found->pdata[entry]);
  else
    g_ptr_array_remove (others->ticked, others->found->pdata[entry]);
  plait_table_form_update (others->form);
}

static void
search (Others *others, GtkEditable *entry)
{
  g_autofree char *sought = g_utf8_casefold (entry != NULL ? gtk_editable_get_text (entry) : "",
                                             -1);

  plait_tick_list_reset (others->list, 0);
  g_ptr_array_set_size (others->found, 0);
  for (guint i = 0; i < others->columns->len; i++)
    {
      g_autofree char *name = g_utf8_casefold (get_other (others, i)->name, -1);

      if (strstr (name, sought) != NULL)
        g_ptr_array_add (others->found, others->columns->pdata[i]);
    }
  plait_tick_list_reset (others->list, others->found->len);
}

static int
compare_numbers_first (gconstpointer a, gconstpointer b)
{
  return ((*(const PlaitColumn *const *) b)->reads_as == PLAIT_COLUMN_NUMBER) -
         ((*(const PlaitColumn *const *) a)->reads_as == PLAIT_COLUMN_NUMBER);
}

/* It leaves out the first @n_own of the form's columns, and ticks the rest of them. */
static void
list_others (Others *others, PlaitTableForm *form, guint n_own)
{
  const PlaitColumnList *all = plait_table_form_get_listing (form)->columns;
  const GPtrArray *chosen = plait_table_form_get_columns (form);
  g_autoptr (GHashTable) own = g_hash_table_new (NULL, NULL);

  *others = (Others){ form, g_ptr_array_new (), g_ptr_array_new (), g_ptr_array_new (), NULL };
  for (guint i = 0; i < chosen->len; i++)
    if (i < n_own)
      g_hash_table_add (own, chosen->pdata[i]);
    else
      g_ptr_array_add (others->ticked, chosen->pdata[i]);

  for (guint i = 0; i < plait_column_list_get_count (all); i++)
    {
      const PlaitColumn *column = plait_column_list_get (all, i);

      if (column->path != NULL && !g_hash_table_contains (own, column))
        g_ptr_array_add (others->columns, (gpointer) column);
    }
}

static void
add_checklist (Others *others, const char *name)
{
  static const PlaitTickSource source = { get_entry, tick_entry };

  if (others->columns->len > MAX_UNSEARCHED)
    {
      GtkWidget *entry = plait_table_form_add_search (others->form, _ ("Search the columns"));

      g_signal_connect_swapped (entry, "changed", G_CALLBACK (search), others);
    }

  others->list = plait_table_form_add (others->form, NULL,
                                       g_object_new (PLAIT_TYPE_TICK_LIST, NULL));
  plait_tick_list_set_source (others->list, &source, others, name);
  search (others, NULL);
  plait_table_form_show_control (others->list, others->columns->len > 0);
}

static GPtrArray *
list_ticked (const Others *others, const PlaitColumn *except)
{
  GPtrArray *ticked = g_ptr_array_copy (others->ticked, NULL, NULL);

  g_ptr_array_remove (ticked, (gpointer) except);
  return ticked;
}

static GtkDropDown *
add_calculations (PlaitTableForm *form, const char *label, const Calculation *calculations)
{
  GtkStringList *items = gtk_string_list_new (NULL);

  for (; calculations->op != NULL; calculations++)
    gtk_string_list_append (items, _ (calculations->label));
  return plait_table_form_add_choice (form, label, items);
}

/* The first of the form's @n_keys columns that has dates, or NULL. */
static const PlaitColumn *
find_dates (PlaitTableForm *form, guint n_keys)
{
  const GPtrArray *columns = plait_table_form_get_columns (form);

  for (guint i = 0; i < MIN (n_keys, columns->len); i++)
    {
      const PlaitColumn *column = g_ptr_array_index (columns, i);

      if (column->reads_as == PLAIT_COLUMN_DATE && !column->has_text_dates)
        return column;
    }

  return NULL;
}

static void
add_period (PlaitTableForm *form, Reshape *self, guint n_keys)
{
  self->period = add_calculations (form, _ ("Dates"), periods);
  plait_table_form_show_control (self->period, find_dates (form, n_keys) != NULL);
}

/* Returns the step that makes a column of the chosen period, or NULL. That column, which it writes
 * to @made for the caller to clear, takes the place of the dates among the @keys. */
static PlaitTableEdit *
make_period (PlaitTableForm *form, const Reshape *self, GPtrArray *keys, PlaitColumn *made)
{
  const PlaitFormula *formula =
      plait_formula_find (periods[gtk_drop_down_get_selected (self->period)].op);
  g_autoptr (GPtrArray) dates = g_ptr_array_new ();
  PlaitTableEdit *step = NULL;
  guint place = 0;

  if (formula == NULL || !g_ptr_array_find (keys, find_dates (form, keys->len), &place))
    return NULL;

  g_ptr_array_add (dates, keys->pdata[place]);
  step = plait_formula_make_edit (formula, plait_table_form_get_listing (form), dates);
  *made = (PlaitColumn){ .name = g_strdup (step->column),
                         .path = plait_path_quote_name (step->column) };
  keys->pdata[place] = made;
  return step;
}

/* A summary lacks the rows and most of the columns that later nodes were set up for, so it goes
 * beside them unless that is unticked. */
static void
add_branch (PlaitTableForm *form, Reshape *self)
{
  gboolean feeds_any = plait_table_feeds_any (plait_table_form_get_data (form),
                                              plait_table_form_get_listing (form));

  self->branch = plait_table_form_add_flag (form, _ ("Put the result on a branch of its own"),
                                            feeds_any);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->branch),
                               _ ("The nodes that get these rows now go on getting them."));
  plait_table_form_show_control (self->branch, feeds_any);
}

static PlaitTableEdit *
finish (const Reshape *self, PlaitTableEdit *first, PlaitTableEdit *edit)
{
  edit->first = first;
  edit->is_branch = gtk_check_button_get_active (self->branch);
  return edit;
}

static void
clear (gpointer state)
{
  Reshape *self = state;

  g_ptr_array_unref (self->others.columns);
  g_ptr_array_unref (self->others.found);
  g_ptr_array_unref (self->others.ticked);
}

static char *
build_group (PlaitTableForm *form, gpointer state)
{
  Reshape *self = state;

  list_others (&self->others, form, G_MAXUINT);
  g_ptr_array_sort (self->others.columns, compare_numbers_first);

  add_period (form, self, G_MAXUINT);
  self->counts_rows = plait_table_form_add_flag (form, _ ("Count the rows of each group"), TRUE);
  self->calculation = add_calculations (form, _ ("For the ticked columns"), group_calculations);
  plait_table_form_show_control (self->calculation, self->others.columns->len > 0);
  add_checklist (&self->others, _ ("Columns to calculate"));
  add_branch (form, self);
  return plait_table_form_name_columns (form, _ ("Group by %s"));
}

static PlaitTableEdit *
make_group (PlaitTableForm *form, gpointer state)
{
  const Reshape *self = state;
  g_autoptr (GPtrArray) values = list_ticked (&self->others, NULL);
  g_autoptr (GPtrArray) keys = g_ptr_array_copy ((GPtrArray *) plait_table_form_get_columns (form),
                                                 NULL, NULL);
  g_auto (PlaitColumn) period = { 0 };
  PlaitTableEdit *first = make_period (form, self, keys, &period);

  return finish (
      self, first,
      plait_recipe_group (plait_table_form_get_listing (form), keys,
                          gtk_check_button_get_active (self->counts_rows),
                          group_calculations[gtk_drop_down_get_selected (self->calculation)].op,
                          values));
}

const PlaitTableFormType plait_group_form = { N_ ("_Group"), sizeof (Reshape), build_group,
                                              make_group, clear };

/* Amounts mostly stand to the right of what they are amounts of. */
static guint
propose_value (const Others *others)
{
  for (guint i = others->columns->len; i-- > 0;)
    if (get_other (others, i)->reads_as == PLAIT_COLUMN_NUMBER)
      return i;
  return others->columns->len - 1;
}

static char *
build_pivot (PlaitTableForm *form, gpointer state)
{
  g_autofree char *name = plait_message_shorten (
      plait_span_of_text (plait_table_form_get_column (form)->name), PLAIT_EXCERPT_CHARACTERS);
  GtkStringList *names = gtk_string_list_new (NULL);
  Reshape *self = state;
  Others *others = &self->others;

  list_others (others, form, 1);
  for (guint i = 0; i < others->columns->len; i++)
    gtk_string_list_append (names, get_other (others, i)->name);

  add_period (form, self, 1);
  self->calculation = add_calculations (form, _ ("In each cell"), pivot_calculations);
  self->value = plait_table_form_add_choice (form, _ ("Of the column"), names);
  gtk_drop_down_set_selected (self->value, propose_value (others));
  if (get_other (others, propose_value (others))->reads_as != PLAIT_COLUMN_NUMBER)
    gtk_drop_down_set_selected (self->calculation, 1);

  for (guint i = 0; others->ticked->len == 0 && i < others->columns->len; i++)
    if (get_other (others, i)->repeats && get_other (others, i)->reads_as != PLAIT_COLUMN_NUMBER &&
        i != propose_value (others))
      g_ptr_array_add (others->ticked, others->columns->pdata[i]);
  plait_table_form_add (form, NULL, plait_line_new (_ ("A row for each"), NULL));
  add_checklist (others, _ ("A row for each"));
  add_branch (form, self);
  return g_strdup_printf (_ ("A Column for Each “%s”"), name);
}

static PlaitTableEdit *
make_pivot (PlaitTableForm *form, gpointer state)
{
  const Reshape *self = state;
  const char *op = pivot_calculations[gtk_drop_down_get_selected (self->calculation)].op;
  gboolean counts = g_str_equal (op, "count");
  const PlaitColumn *value =
      counts ? NULL : get_other (&self->others, gtk_drop_down_get_selected (self->value));
  g_autoptr (GPtrArray) rows = list_ticked (&self->others, value);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_auto (PlaitColumn) period = { 0 };
  PlaitTableEdit *first = NULL;

  g_ptr_array_add (keys, (gpointer) plait_table_form_get_column (form));
  first = make_period (form, self, keys, &period);
  gtk_widget_set_sensitive (GTK_WIDGET (self->value), !counts);
  return finish (self, first, plait_recipe_pivot (keys->pdata[0], rows, op, value));
}

const PlaitTableFormType plait_pivot_form = { N_ ("_Pivot"), sizeof (Reshape), build_pivot,
                                              make_pivot, clear };
