/* The form that asks how to read a column whose kind is changed, where its cells leave that open.
 */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/document/wording.h"
#include "ui/table/forms.h"
#include "ui/table/recipes.h"
#include "ui/widgets/controls.h"

#define MAX_SHOWN_TEXTS 4

typedef struct
{
  PlaitKindQuestion question;
  GPtrArray *choices; /* A check button for each reading, if there are several. */
  GtkLabel *unreadable;
  GtkCheckButton *blanks;
} Kind;

static const PlaitKindReading *
get_reading (const Kind *self, guint index)
{
  return g_ptr_array_index (self->question.readings, index);
}

static void
set_message (GtkLabel *label, const char *message)
{
  g_autofree char *text = plait_message_to_text (message);

  gtk_label_set_text (label, text);
}

static GtkLabel *
add_paragraph (PlaitTableForm *form, const char *message)
{
  GtkLabel *label = plait_table_form_add (form, NULL, plait_paragraph_new ("", NULL));

  gtk_label_set_max_width_chars (label, 1);
  set_message (label, message);
  return label;
}

static GtkCheckButton *
add_option (PlaitTableForm *form, const char *label, GtkCheckButton *group)
{
  GtkCheckButton *button = plait_table_form_add_flag (form, label, FALSE);

  gtk_check_button_set_group (button, group);
  return button;
}

/* A date is named in words, since its digits are what is in doubt. */
static char *
describe_result (const char *result, PlaitColumnKind kind)
{
  g_autofree char *moment = result != NULL ? g_strdup_printf ("%.10sT00:00:00Z", result) : NULL;
  g_autoptr (GDateTime) date = NULL;

  if (result == NULL)
    return g_strdup (_ ("Unreadable"));

  date = kind == PLAIT_COLUMN_DATE ? g_date_time_new_from_iso8601 (moment, NULL) : NULL;
  /* Translators: a date, in the format of g_date_time_format(). xgettext:no-c-format */
  return date != NULL ? g_date_time_format (date, _ ("%-d %B %Y")) : g_strdup (result);
}

/* None is chosen at first, as a wrong one would go unnoticed. */
static void
add_readings (PlaitTableForm *form, Kind *self)
{
  g_autofree char *example =
      plait_message_excerpt (plait_span_of_text (get_reading (self, 0)->example));
  g_autofree char *question = g_strdup_printf (_ ("What does “%s” mean?"), example);

  add_paragraph (form, question);
  for (guint i = 0; i < self->question.readings->len; i++)
    {
      g_autofree char *label = describe_result (get_reading (self, i)->result, self->question.kind);

      g_ptr_array_add (self->choices,
                       add_option (form, label, i > 0 ? self->choices->pdata[0] : NULL));
    }
}

static void
show_unreadable (const Kind *self, const PlaitKindReading *reading)
{
  const char *shown[MAX_SHOWN_TEXTS + 1] = { NULL };
  g_autofree char *count = plait_count_to_text (reading->n_unreadable);
  g_autofree char *list = NULL;
  g_autofree char *text = NULL;

  for (guint i = 0; i < MIN (reading->unreadable->len, MAX_SHOWN_TEXTS); i++)
    shown[i] = reading->unreadable->pdata[i];
  list = plait_message_list (shown);
  text = g_strdup_printf (ngettext ("%s cell cannot be read so: %s%s",
                                    "%s cells cannot be read so: %s%s", reading->n_unreadable),
                          count, list, reading->unreadable->len > MAX_SHOWN_TEXTS ? "…" : "");
  set_message (self->unreadable, text);
}

static char *
build (PlaitTableForm *form, gpointer state)
{
  Kind *self = state;

  self->question = *(const PlaitKindQuestion *) plait_table_form_get_data (form);
  g_ptr_array_ref (self->question.readings);
  g_ptr_array_ref (self->question.columns);
  self->choices = g_ptr_array_new ();

  if (self->question.purpose != NULL)
    add_paragraph (form, _ ("These dates are still text. They must become dates first."));
  if (self->question.readings->len > 1)
    add_readings (form, self);
  self->unreadable = add_paragraph (form, "");
  self->blanks = plait_table_form_add_flag (form, _ ("Make those cells blank"), FALSE);
  return plait_table_form_name_columns (form, _ ("Change the Kind of %s"));
}

static PlaitTableEdit *
make_edit (PlaitTableForm *form, gpointer state)
{
  const Kind *self = state;
  const PlaitKindReading *reading = self->choices->len == 0 ? get_reading (self, 0) : NULL;
  gboolean has_unreadable = FALSE;
  gboolean can_blank = FALSE;
  gboolean blanks = FALSE;
  PlaitTableEdit *change = NULL;
  PlaitTableEdit *edit = NULL;

  for (guint i = 0; i < self->choices->len; i++)
    if (gtk_check_button_get_active (self->choices->pdata[i]))
      reading = get_reading (self, i);

  has_unreadable = reading != NULL && reading->n_unreadable > 0;
  can_blank = has_unreadable && reading->unreadable->len <= PLAIT_MAX_UNREADABLE_TEXTS;
  blanks = can_blank && gtk_check_button_get_active (self->blanks);
  plait_table_form_show_control (self->unreadable, has_unreadable);
  plait_table_form_show_control (self->blanks, can_blank);
  plait_table_form_say (
      form, has_unreadable && !blanks ? _ ("As it is, their rows will fail.") : NULL, TRUE);
  if (reading == NULL)
    return NULL;

  show_unreadable (self, reading);
  change = plait_recipe_change_kind (self->question.columns, self->question.kind, reading, blanks);
  if (self->question.purpose == NULL)
    return change;

  edit = plait_table_edit_copy (self->question.purpose);
  edit->first = change;
  return edit;
}

static void
clear (gpointer state)
{
  Kind *self = state;

  g_ptr_array_unref (self->question.readings);
  g_ptr_array_unref (self->question.columns);
  g_clear_pointer (&self->question.purpose, plait_table_edit_free);
  g_ptr_array_unref (self->choices);
}

const PlaitTableFormType plait_kind_form = { N_ ("_Change"), sizeof (Kind), build, make_edit,
                                             clear };
