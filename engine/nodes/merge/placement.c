#include "engine/nodes/merge/placement.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/record/build.h"

struct _PlaitPlacement
{
  const PlaitPath *rows_path;
  PlaitNewField *field;
  GString *rows;    /* An array that is not closed yet; NULL if the rows are records. */
  PlaitBatch *open; /* The one record that they belong to, or NULL. */
  guint64 n_opened;
  guint64 n_sent; /* Which is the number of the bundle that the rows go into. */
};

PlaitPlacement *
plait_placement_new (const PlaitPath *rows_path, PlaitNewField *field)
{
  PlaitPlacement *placement = g_new0 (PlaitPlacement, 1);

  placement->rows_path = rows_path;
  placement->field = field;
  if (rows_path != NULL || field != NULL)
    placement->rows = g_string_new ("[");
  return placement;
}

void
plait_placement_free (PlaitPlacement *placement)
{
  if (placement->rows != NULL)
    g_string_free (placement->rows, TRUE);
  g_clear_pointer (&placement->open, plait_batch_unref);
  g_clear_pointer (&placement->field, plait_new_field_free);
  g_free (placement);
}

gboolean
plait_placement_gathers (const PlaitPlacement *placement)
{
  return placement->rows != NULL;
}

PlaitColumns *
plait_placement_make_columns (const PlaitPlacement *placement,
                              PlaitColumns *rows,
                              const PlaitColumns *holders)
{
  if (placement->rows == NULL || (rows == NULL && holders == NULL))
    return plait_columns_ref (rows);

  PlaitTypes inner = plait_columns_get_types (rows);
  PlaitTypes outer = placement->rows_path != NULL ? plait_columns_get_types (holders)
                                                  : PLAIT_NO_TYPES;
  g_autoptr (GString) array = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_shape_append_array (array, inner.shape);
  if (placement->field != NULL)
    plait_new_field_append_shape (placement->field, outer.shape, PLAIT_OLD_VALUE_OTHER,
                                  plait_span_of_string (array), shape);
  else
    {
      g_autoptr (GString) nested = g_string_new (NULL);

      plait_path_append_nested (nested, placement->rows_path, 0, plait_span_of_string (array));
      plait_build_merged (shape, outer.shape, plait_span_of_string (nested));
    }

  return plait_columns_new_of_types (
      plait_types_combine (outer, inner, plait_span_of_string (shape)));
}

GString *
plait_placement_begin_row (PlaitPlacement *placement, PlaitOutput *output)
{
  if (placement->rows == NULL)
    return plait_output_begin (output, 0);

  plait_build_comma (placement->rows);
  return placement->rows;
}

void
plait_placement_end_row (PlaitPlacement *placement, PlaitOutput *output)
{
  GError *error = NULL;

  if (placement->rows == NULL)
    {
      plait_output_end (output, 0);
      return;
    }

  plait_output_gather (output, placement->n_sent);
  if (placement->rows->len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_set_record_size_error (&error);
      plait_output_take_error (output, error);
    }
}

void
plait_placement_add_rows (PlaitPlacement *placement,
                          PlaitOutput *output,
                          PlaitBatch *rows,
                          guint input,
                          guint64 first)
{
  if (placement->rows == NULL)
    {
      plait_output_pass_batch (output, rows, input, first);
      return;
    }

  for (guint i = 0; i < rows->n_records; i++)
    {
      plait_output_cite (output, input, first + i);
      plait_build_element (placement->rows, plait_batch_get (rows, i));
    }
  plait_placement_end_row (placement, output);
}

static gboolean
append_with_field (PlaitPlacement *placement,
                   PlaitSpan record,
                   PlaitSpan rows,
                   GString *out,
                   GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan old = plait_json_member (record, placement->field->name);
  gboolean is_own_array = !plait_span_is_absent (old) &&
                          old.data == plait_path_read (placement->rows_path, record).data;
  PlaitNewMember member = { .value = rows };

  if (!plait_new_field_settle (placement->field, record,
                               is_own_array ? PLAIT_OLD_VALUE_REDUNDANT : PLAIT_OLD_VALUE_OTHER,
                               &member, scratch, error))
    return FALSE;

  plait_new_member_append (&member, record, out);
  return TRUE;
}

/* Sends @record with the rows in it. */
static void
send (PlaitPlacement *placement, PlaitOutput *output, PlaitSpan record)
{
  GString *out = plait_output_begin (output, 0);
  PlaitSpan rows = plait_span_of_string (g_string_append_c (placement->rows, ']'));
  GError *error = NULL;

  if (placement->field == NULL)
    plait_build_replaced (out, record, plait_path_read (placement->rows_path, record), rows);
  else if (!append_with_field (placement, record, rows, out, &error))
    {
      plait_output_take_error (output, error);
      return;
    }

  plait_output_cite_bundle (output, placement->n_sent++);
  plait_output_end (output, 0);
  g_string_truncate (placement->rows, 1);
}

void
plait_placement_close (PlaitPlacement *placement, PlaitOutput *output)
{
  g_autoptr (PlaitBatch) open = g_steal_pointer (&placement->open);

  if (open == NULL)
    return;

  if (placement->field == NULL || plait_json_kind (plait_batch_get (open, 0)) == PLAIT_KIND_OBJECT)
    send (placement, output, plait_batch_get (open, 0));
  else
    plait_output_take_error (
        output, g_error_new_literal (
                    PLAIT_ERROR, PLAIT_ERROR_DATA,
                    _ ("A record of input A is an array, so it cannot gain an output field. Clear "
                       "‘output_field’ and ‘auto_name’.")));
}

void
plait_placement_open (PlaitPlacement *placement,
                      PlaitOutput *output,
                      PlaitBatch *records,
                      guint index)
{
  plait_placement_close (placement, output);
  placement->open = plait_batch_slice (records, index, 1);
  plait_output_cite_holder (output, 0, placement->n_opened++);
  plait_output_gather (output, placement->n_sent);
}

void
plait_placement_finish (PlaitPlacement *placement, PlaitStage *stage)
{
  PlaitOutput *output = plait_stage_get_output (stage);

  plait_placement_close (placement, output);
  plait_new_field_warn (placement->field, stage);
  if (placement->rows == NULL || (placement->rows_path != NULL && placement->rows->len == 1))
    return;

  g_autoptr (GString) record = g_string_new (NULL);

  if (placement->field != NULL || placement->rows_path == NULL)
    g_string_append (record, "{}");
  else
    plait_path_append_nested (record, placement->rows_path, 0, PLAIT_SPAN ("[]"));
  send (placement, output, plait_span_of_string (record));
}
