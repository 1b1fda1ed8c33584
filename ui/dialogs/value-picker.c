#include "ui/dialogs/value-picker.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/column-values.h"
#include "engine/inspect/condition-values.h"
#include "engine/inspect/page.h"
#include "engine/inspect/port-settings.h"
#include "ui/dialogs/condition-fields.h"
#include "ui/document/background-task.h"
#include "ui/widgets/controls.h"

#define PICKER_KEY "plait-value-picker"
#define WIDTH 340

/* It belongs to its popover. */
typedef struct
{
  PlaitSettingRow *row;
  const PlaitConditionRow *condition;
  gboolean ticks;
  PlaitListPopover *popover;
  GtkWidget *remark;

  GHashTable *counts; /* From the JSON of each value that was found to its count, as text. */
  GCancellable *counting;
  gboolean is_early; /* They were counted before all the records had come. */
} Picker;

typedef struct
{
  PlaitPortRecords *records;
  PlaitPath *array;
  PlaitPath *path;
  char *search;
} Count;

static void
picker_free (gpointer data)
{
  Picker *self = data;

  plait_background_task_stop (&self->counting);
  g_hash_table_unref (self->counts);
  g_free (self);
}

static void
count_free (gpointer data)
{
  Count *count = data;

  plait_port_records_unref (count->records);
  plait_path_free (count->array);
  plait_path_free (count->path);
  g_free (count->search);
  g_free (count);
}

char *
plait_value_picker_spell (PlaitSpan value)
{
  return plait_json_is_blank (value) ? g_strdup (_ ("(Blank)")) : plait_cell_spell (value);
}

static char *
describe_value (const char *json)
{
  return plait_value_picker_spell (plait_span_of_text (json));
}

static gboolean
is_ticked (Picker *self, const char *json)
{
  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (self->condition->values));
       plait_json_iter_next (&iter);)
    if (plait_span_equal (iter.value, plait_span_of_text (json)))
      return TRUE;
  return FALSE;
}

static void
on_toggled (Picker *self, GtkWidget *check)
{
  plait_list_popover_pick (self->popover, plait_list_row_get_item (check));
}

static GtkWidget *
make_value_row (gpointer owner, const char *json)
{
  Picker *self = owner;
  g_autofree char *name = describe_value (json);
  GtkWidget *line = plait_list_line_new (name, g_hash_table_lookup (self->counts, json));

  if (!self->ticks)
    return line;

  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", line, "active",
                                   is_ticked (self, json), NULL);

  plait_name_control (check, name);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  return check;
}

/* Ticked values that the data lacks come first, so that they can be unticked. */
static void
show_values (Picker *self, const PlaitColumnValues *values)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_whole = plait_list_popover_get_search (self->popover)[0] == '\0';
  guint n_listed = values != NULL ? values->values->len : 0;
  int n_lacking = 0;

  g_hash_table_remove_all (self->counts);
  if (values != NULL && values->blank > 0 && is_whole &&
      plait_comparison_tests (self->condition->comparison) == PLAIT_TESTS_EQUALITY)
    {
      g_ptr_array_add (items, g_strdup ("null"));
      g_hash_table_insert (self->counts, g_strdup ("null"), plait_count_to_text (values->blank));
    }

  for (guint i = 0; i < n_listed; i++)
    {
      const PlaitColumnValue *value = &g_array_index (values->values, PlaitColumnValue, i);

      g_ptr_array_add (items, g_strdup (value->json));
      g_hash_table_insert (self->counts, g_strdup (value->json),
                           plait_count_to_text (value->count));
    }

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (self->condition->values));
       self->ticks && is_whole && plait_json_iter_next (&iter);)
    {
      g_autofree char *json = plait_span_dup (iter.value);

      if (!g_hash_table_contains (self->counts, json))
        g_ptr_array_insert (items, n_lacking++, g_steal_pointer (&json));
    }

  plait_list_popover_set_items (self->popover, (const char *[]){ NULL });
  plait_list_popover_set_items (self->popover, (const char *const *) items->pdata);
  plait_list_popover_set_status (self->popover,
                                 _ ("No value is listed. To use one, type it and press Enter."));
  gtk_widget_set_visible (self->remark, values != NULL && values->n_found > n_listed);
}

static gpointer
count_values (gpointer data, GCancellable *cancellable, GError **error)
{
  const Count *count = data;

  return plait_column_values_new_for_path (count->records, count->array, count->path, count->search,
                                           cancellable, error);
}

static void catch_up (PlaitListPopover *popover);

static void
on_counted (gpointer owner, gpointer result, const GError *error)
{
  g_autoptr (PlaitColumnValues) values = result;
  Picker *self = owner;

  show_values (self, values);
  if (error != NULL)
    plait_list_popover_set_status (self->popover, error->message);
  catch_up (self->popover);
}

/* A new reference to the records on the input @port, or NULL. */
static PlaitPortRecords *
ref_records (PlaitNodeDraft *draft, const char *port)
{
  PlaitPreviewer *previewer = plait_panels_get_previewer (plait_node_draft_get_panels (draft));
  g_autoptr (GPtrArray) ports = plait_port_records_list (plait_previewer_get_preview (previewer),
                                                         plait_node_draft_get_node (draft)->id);

  for (guint i = 0; i < ports->len; i++)
    {
      PlaitPortRecords *records = ports->pdata[i];

      if (records->is_input && g_strcmp0 (records->port->name, port) == 0)
        return plait_port_records_ref (records);
    }

  return NULL;
}

static void
start_counting (Picker *self)
{
  static const PlaitBackgroundTaskType task = { count_values, on_counted, count_free,
                                                (GDestroyNotify) plait_column_values_free };
  PlaitNodeDraft *draft = plait_setting_row_get_draft (self->row);
  const char *search = plait_list_popover_get_search (self->popover);
  const char *field = self->condition->field != NULL ? self->condition->field : "";
  const char *port = NULL;

  plait_condition_find_start (self->row, &field, &port);

  g_autoptr (PlaitPortRecords) records = ref_records (draft, port);
  g_autoptr (PlaitPath) path = plait_path_parse (field, NULL);

  self->is_early = records == NULL || records->state == PLAIT_RESULT_PENDING;
  if (records == NULL || path == NULL)
    {
      show_values (self, NULL);
      return;
    }

  g_autofree char *array = plait_port_dup_rows (plait_node_draft_get_node (draft), port);
  Count count = { g_steal_pointer (&records), array != NULL ? plait_path_parse (array, NULL) : NULL,
                  g_steal_pointer (&path), search[0] != '\0' ? g_strdup (search) : NULL };

  plait_list_popover_set_status (self->popover, _ ("Reading the data…"));
  plait_background_task_start (&self->counting, &task, g_memdup2 (&count, sizeof count), self);
}

/* Counts again once the rest of the records have come. */
static void
catch_up (PlaitListPopover *popover)
{
  Picker *self = g_object_get_data (G_OBJECT (popover), PICKER_KEY);

  if (self->is_early && self->counting == NULL && gtk_widget_get_mapped (GTK_WIDGET (popover)) &&
      !plait_node_draft_is_finding_fields (plait_setting_row_get_draft (self->row)))
    {
      start_counting (self);
      self->is_early = FALSE;
    }
}

static void
on_closed (Picker *self)
{
  plait_background_task_stop (&self->counting);
  plait_list_popover_set_items (self->popover, (const char *[]){ NULL });
}

/* The list may lag behind the typing, so Enter takes a listed value only if it is spelled so. */
static void
on_value_entered (Picker *self, const char *typed)
{
  const char *meant = plait_list_popover_get_meant (self->popover);
  g_autofree char *spelled = meant != NULL ? describe_value (meant) : NULL;
  PlaitFieldTraits traits = plait_condition_get_traits (self->row, self->condition->field);
  g_autofree char *json = spelled != NULL && g_ascii_strcasecmp (spelled, typed) == 0
                              ? g_strdup (meant)
                              : plait_condition_read_value (typed, self->condition->comparison, 0,
                                                            &traits);

  if (*typed == '\0')
    gtk_popover_popdown (GTK_POPOVER (self->popover));
  else if (!self->ticks || !is_ticked (self, json))
    plait_list_popover_pick (self->popover, json);

  if (self->ticks && *typed != '\0')
    plait_list_popover_reset_search (self->popover);
}

PlaitListPopover *
plait_value_picker_new (PlaitSettingRow *row, const PlaitConditionRow *condition, gboolean ticks)
{
#define VALUE_LIST                                                                                 \
  .search_name = N_ ("Search values"),                                                             \
  .search_hint = N_ ("Search, or type a value and press Enter"), .width = WIDTH,                   \
  .owner_searches = TRUE, .make_row = make_value_row, .describe = describe_value
  static const PlaitListPopoverType types[] = { { VALUE_LIST, .picks = TRUE }, { VALUE_LIST } };
  Picker *self = g_new (Picker, 1);

  *self = (Picker){
    .row = row,
    .condition = condition,
    .ticks = ticks,
    .popover = plait_list_popover_new (&types[ticks], self),
    .remark = plait_paragraph_new (_ ("These are the most common. Search for any other."),
                                   "caption"),
    .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  g_object_set_data_full (G_OBJECT (self->popover), PICKER_KEY, self, picker_free);
  g_object_set (self->remark, "visible", FALSE, "max-width-chars", 1, NULL);
  plait_list_popover_add_footer (self->popover, self->remark);

  g_signal_connect_swapped (self->popover, "needs-items", G_CALLBACK (start_counting), self);
  g_signal_connect_swapped (self->popover, "entered", G_CALLBACK (on_value_entered), self);
  g_signal_connect_swapped (self->popover, "unmap", G_CALLBACK (on_closed), self);
  g_signal_connect_object (plait_setting_row_get_draft (row), "changed", G_CALLBACK (catch_up),
                           self->popover, G_CONNECT_SWAPPED);
  return self->popover;
}
