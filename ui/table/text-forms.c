/* The forms that rename a column, replace its values and split its text. */

#include <glib/gi18n.h>

#include "engine/inspect/column-hints.h"
#include "ui/document/background-task.h"
#include "ui/table/column-request.h"
#include "ui/table/forms.h"
#include "ui/table/recipes.h"

#define MAX_PIECES 100

typedef struct
{
  GtkEditable *name;
} Rename;

static char *
build_rename (PlaitTableForm *form, gpointer state)
{
  g_autofree char *name = plait_column_dup_field_name (plait_table_form_get_column (form));

  ((Rename *) state)->name = plait_table_form_add_entry (form, _ ("New name"), name, NULL);
  return plait_table_form_name_columns (form, _ ("Rename %s"));
}

static PlaitTableEdit *
make_rename (PlaitTableForm *form, gpointer state)
{
  const PlaitColumn *column = plait_table_form_get_column (form);
  const char *name = gtk_editable_get_text (((Rename *) state)->name);
  g_autofree char *before = plait_column_dup_field_name (column);
  gboolean is_new = *name != '\0' && !g_str_equal (name, before);
  gboolean is_taken = is_new &&
                      plait_column_list_find (plait_table_form_get_listing (form)->columns,
                                              &(PlaitColumn){ .name = (char *) name }) >= 0;

  plait_table_form_say (form, is_taken ? _ ("Another column has this name.") : NULL, TRUE);
  return is_new && !is_taken ? plait_recipe_rename (column, name) : NULL;
}

const PlaitTableFormType plait_rename_form = { N_ ("_Rename"), sizeof (Rename), build_rename,
                                               make_rename, NULL };

typedef struct
{
  GtkEditable *old_text;
  GtkEditable *new_text;
  GtkCheckButton *whole;
} Replace;

/* Only text has parts to replace. */
static gboolean
has_only_text (const GPtrArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    if ((((const PlaitColumn *) columns->pdata[i])->kinds & ~(1U << PLAIT_KIND_TEXT)) != 0)
      return FALSE;
  return TRUE;
}

static char *
build_replace (PlaitTableForm *form, gpointer state)
{
  const char *text = plait_table_form_get_data (form);
  Replace *replace = state;

  replace->old_text = plait_table_form_add_entry (form, _ ("Replace"), text != NULL ? text : "",
                                                  _ ("Blank values"));
  replace->new_text = plait_table_form_add_entry (form, _ ("With"), "", _ ("Nothing"));
  replace->whole = plait_table_form_add_flag (
      form, _ ("Whole values only"),
      text != NULL || !has_only_text (plait_table_form_get_columns (form)));
  return plait_table_form_name_columns (form, _ ("Replace in %s"));
}

static PlaitTableEdit *
make_replace (PlaitTableForm *form, gpointer state)
{
  const Replace *replace = state;
  const char *old_text = gtk_editable_get_text (replace->old_text);
  const char *new_text = gtk_editable_get_text (replace->new_text);

  gtk_widget_set_sensitive (GTK_WIDGET (replace->whole), *old_text != '\0');
  if (g_str_equal (old_text, new_text))
    return NULL;
  return plait_recipe_replace (plait_table_form_get_columns (form), old_text, new_text,
                               gtk_check_button_get_active (replace->whole));
}

const PlaitTableFormType plait_replace_form = { N_ ("_Replace"), sizeof (Replace), build_replace,
                                                make_replace, NULL };

typedef struct
{
  PlaitTableForm *form;
  GCancellable *finding;
  GArray *hints;  /* NULL until they are found. The choice after the last is to type one. */
  guint followed; /* The choice that the number of pieces was last set for. */

  GtkDropDown *separator;
  GtkEditable *other;
  GtkSpinButton *pieces;
} Split;

static gpointer
find_splits (gpointer input, GCancellable *cancellable, GError **error)
{
  const PlaitColumnRequest *request = input;

  return plait_listing_hint_splits (request->listing, g_array_index (request->numbers, guint, 0),
                                    cancellable, error);
}

static void
on_splits (gpointer state, gpointer hints, const GError *error)
{
  Split *split = state;
  GtkStringList *items = GTK_STRING_LIST (gtk_drop_down_get_model (split->separator));

  if (hints == NULL)
    {
      plait_table_form_say (split->form, error->message, TRUE);
      return;
    }

  for (guint i = 0; i < ((GArray *) hints)->len; i++)
    gtk_string_list_append (items, _ (g_array_index ((GArray *) hints, PlaitSplitHint, i).label));
  gtk_string_list_append (items, C_ ("separator", "Other"));
  split->hints = hints;
  plait_table_form_update (split->form);
}

static char *
build_split (PlaitTableForm *form, gpointer state)
{
  static const PlaitBackgroundTaskType task = { find_splits, on_splits,
                                                (GDestroyNotify) plait_column_request_free,
                                                (GDestroyNotify) g_array_unref };
  Split *split = state;

  split->form = form;
  split->followed = GTK_INVALID_LIST_POSITION;
  split->separator = plait_table_form_add_choice (form, _ ("Separator"),
                                                  gtk_string_list_new (NULL));
  split->other = plait_table_form_add_entry (form, _ ("Its text"), "", NULL);
  split->pieces = plait_table_form_add (form, _ ("New columns"),
                                        gtk_spin_button_new_with_range (2, MAX_PIECES, 1));
  plait_table_form_show_control (split->other, FALSE);
  plait_table_form_say (form, _ ("The last new column takes the rest of the text."), FALSE);

  plait_background_task_start (&split->finding, &task,
                               plait_column_request_new (plait_table_form_get_listing (form),
                                                         plait_table_form_get_columns (form)),
                               split);
  return plait_table_form_name_columns (form, _ ("Split %s"));
}

static PlaitTableEdit *
make_split (PlaitTableForm *form, gpointer state)
{
  Split *split = state;
  guint chosen = gtk_drop_down_get_selected (split->separator);
  const PlaitSplitHint *hint = NULL;
  const char *separator = NULL;

  if (split->hints == NULL)
    return NULL;

  hint = chosen < split->hints->len ? &g_array_index (split->hints, PlaitSplitHint, chosen) : NULL;
  separator = hint != NULL ? hint->separator : gtk_editable_get_text (split->other);
  plait_table_form_show_control (split->other, hint == NULL);
  if (hint != NULL && chosen != split->followed)
    gtk_spin_button_set_value (split->pieces, hint->n_pieces);
  split->followed = chosen;

  if (*separator == '\0')
    return NULL;

  gtk_spin_button_update (split->pieces);
  return plait_recipe_split_text (plait_table_form_get_listing (form),
                                  plait_table_form_get_column (form), separator,
                                  (guint) gtk_spin_button_get_value_as_int (split->pieces));
}

static void
clear_split (gpointer state)
{
  Split *split = state;

  plait_background_task_stop (&split->finding);
  g_clear_pointer (&split->hints, g_array_unref);
}

const PlaitTableFormType plait_split_text_form = { N_ ("_Split"), sizeof (Split), build_split,
                                                   make_split, clear_split };
