/* Changes the kind of the chosen columns, once it has been tried on all of their cells. */

#include "ui/document/background-task.h"
#include "ui/table/column-request.h"
#include "ui/table/recipes.h"
#include "ui/table/table-editor-private.h"

static gpointer
try_kind (gpointer input, GCancellable *cancellable, GError **error)
{
  const PlaitColumnRequest *request = input;

  return plait_kind_readings_find (request->listing, request->numbers, request->kind, cancellable,
                                   error);
}

void
plait_table_editor_stop_trial (PlaitTableEditor *self)
{
  plait_background_task_stop (&self->trying_kind);
  g_clear_pointer (&self->question.columns, g_ptr_array_unref);
  g_clear_pointer (&self->question.purpose, plait_table_edit_free);
}

static void
on_tried (gpointer owner, gpointer result, const GError *error)
{
  PlaitTableEditor *self = owner;
  g_autoptr (GPtrArray) readings = result;
  g_autoptr (GPtrArray) columns = g_steal_pointer (&self->question.columns);
  const PlaitKindReading *best = readings != NULL ? readings->pdata[0] : NULL;
  PlaitColumnKind kind = self->question.kind;

  if (best == NULL)
    plait_records_view_tell (self->view, error->message);
  else if (readings->len == 1 && best->n_unreadable == 0 && self->question.purpose == NULL)
    plait_table_editor_apply (self, plait_recipe_change_kind (columns, kind, best, FALSE));
  else
    plait_table_editor_ask (
        self, &plait_kind_form,
        &(PlaitKindQuestion){ kind, readings, columns, g_steal_pointer (&self->question.purpose) });
}

static void
start_trial (PlaitTableEditor *self,
             PlaitColumnKind kind,
             GPtrArray *columns,
             PlaitTableEdit *purpose)
{
  static const PlaitBackgroundTaskType task = { try_kind, on_tried,
                                                (GDestroyNotify) plait_column_request_free,
                                                (GDestroyNotify) g_ptr_array_unref };
  PlaitColumnRequest *request = plait_column_request_new (self->listing, columns);

  plait_table_editor_stop_trial (self);
  self->question = (PlaitKindQuestion){ kind, NULL, g_ptr_array_ref (columns), purpose };
  request->kind = kind;
  plait_background_task_start (&self->trying_kind, &task, request, self);
}

void
plait_table_editor_change_kind (PlaitTableEditor *self, PlaitColumnKind kind)
{
  start_trial (self, kind, self->columns, NULL);
}

void
plait_table_editor_apply_to_dates (PlaitTableEditor *self, PlaitTableEdit *edit)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (guint i = 0; i < self->columns->len; i++)
    if (((const PlaitColumn *) self->columns->pdata[i])->has_text_dates)
      g_ptr_array_add (texts, self->columns->pdata[i]);

  if (texts->len > 0)
    start_trial (self, PLAIT_COLUMN_DATE, texts, edit);
  else
    plait_table_editor_apply (self, edit);
}
