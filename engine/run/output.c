#include "engine/run/output-private.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/run/lineage-recorder.h"

static void
parcel_clear (gpointer data)
{
  plait_batch_unref (((PlaitParcel *) data)->batch);
}

PlaitOutput *
plait_output_new (const PlaitPolicy *policy, guint n_ports)
{
  PlaitOutput *output = g_malloc0 (sizeof *output + n_ports * sizeof (PlaitBatchBuilder *));

  output->policy = policy;
  output->n_ports = n_ports;
  output->parcels = g_array_new (FALSE, FALSE, sizeof (PlaitParcel));
  g_array_set_clear_func (output->parcels, parcel_clear);
  return output;
}

void
plait_output_free (PlaitOutput *output)
{
  for (guint port = 0; port < output->n_ports; port++)
    plait_batch_builder_free (output->builders[port]);

  plait_batch_builder_free (output->failures);
  g_array_unref (output->parcels);
  g_clear_pointer (&output->head.citations, g_array_unref);
  g_clear_pointer (&output->tree, plait_tree_free);
  g_clear_error (&output->error);
  g_free (output);
}

void
plait_output_add_citation (PlaitOutput *output, PlaitTrailSpot spot, gboolean is_made)
{
  PlaitCitation citation = { spot, is_made };

  g_array_append_val (output->head.citations, citation);
}

/* The first required field that @record lacks, or NULL. */
static const PlaitPath *
find_missing (PlaitOutput *output, PlaitSpan record)
{
  const GPtrArray *required = output->policy->required_fields;

  if (output->tree == NULL)
    output->tree = plait_tree_new ();

  plait_tree_set_record (output->tree, record);
  for (guint i = 0; i < required->len; i++)
    if (plait_span_is_absent (plait_tree_read (output->tree, required->pdata[i])))
      return required->pdata[i];
  return NULL;
}

static void
fail_incomplete (PlaitOutput *output, PlaitSpan record, const PlaitPath *missing)
{
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (missing->text));
  g_autofree char *message =
      g_strdup_printf (_ ("A record lacks “%s”, which ‘required_fields’ asks for."), name);

  plait_output_fail (output, record,
                     &(PlaitNote){ .reason = PLAIT_REASON_MISSING_FIELD, .message = message });
}

PlaitBatch *
plait_output_keep_complete (PlaitOutput *output, PlaitBatch *batch, guint64 first)
{
  if (output->policy->required_fields == NULL)
    return plait_batch_ref (batch);

  g_autoptr (PlaitBatchBuilder) kept = plait_batch_builder_new (plait_batch_get_lines (batch).len);

  for (guint i = 0; i < batch->n_records && !output->has_stopped; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      const PlaitPath *missing = find_missing (output, record);

      if (missing == NULL)
        {
          plait_batch_builder_add (kept, record);
          continue;
        }

      plait_output_cite (output, 0, first + i);
      fail_incomplete (output, record, missing);
    }

  return plait_batch_builder_finish (kept);
}

GString *
plait_output_begin (PlaitOutput *output, guint port)
{
  if (G_UNLIKELY (output->builders[port] == NULL))
    output->builders[port] = plait_batch_builder_new (port == 0 ? output->expected_bytes : 0);
  return output->builders[port]->text;
}

void
plait_output_end (PlaitOutput *output, guint port)
{
  PlaitBatchBuilder *builder = output->builders[port];
  PlaitSpan record = plait_batch_builder_get_unfinished (builder);
  const PlaitPath *missing = port == 0 && output->policy->required_fields != NULL
                                 ? find_missing (output, record)
                                 : NULL;

  if (missing != NULL)
    fail_incomplete (output, record, missing);
  if (missing != NULL || output->has_stopped)
    {
      plait_batch_builder_cancel_record (builder);
      return;
    }

  output->n_bytes += record.len + 1;
  plait_batch_builder_end_record (builder);
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_PORT, port, 0 }, TRUE);
}

void
plait_output_cancel (PlaitOutput *output, guint port)
{
  plait_batch_builder_cancel_record (output->builders[port]);
}

void
plait_output_add (PlaitOutput *output, guint port, PlaitSpan record)
{
  plait_append (plait_output_begin (output, port), record);
  plait_output_end (output, port);
}

/* Takes over @batch, which may be NULL. */
static void
add_parcel (PlaitOutput *output, guint port, PlaitBatch *batch)
{
  PlaitParcel parcel = { port, batch };

  if (batch != NULL)
    g_array_append_val (output->parcels, parcel);
}

static void
seal_port (PlaitOutput *output, guint port)
{
  if (output->builders[port] != NULL)
    add_parcel (output, port, plait_batch_builder_finish (output->builders[port]));
}

void
plait_output_seal (PlaitOutput *output)
{
  for (guint port = 0; port < output->n_ports; port++)
    seal_port (output, port);
}

void
plait_output_add_batch (PlaitOutput *output, guint port, PlaitBatch *batch)
{
  g_assert (!plait_output_is_traced (output));

  if (output->has_stopped)
    return;

  seal_port (output, port);
  add_parcel (output, port,
              port == 0 ? plait_output_keep_complete (output, batch, 0) : plait_batch_ref (batch));
  output->n_bytes += plait_batch_get_lines (batch).len;
}

void
plait_output_pass_batch (PlaitOutput *output, PlaitBatch *batch, guint input, guint64 first)
{
  if (!plait_output_is_traced (output))
    {
      plait_output_add_batch (output, 0, batch);
      return;
    }

  for (guint i = 0; i < batch->n_records; i++)
    {
      plait_output_cite (output, input, first + i);
      plait_output_add (output, 0, plait_batch_get (batch, i));
    }
}

void
plait_output_fail (PlaitOutput *output, PlaitSpan record, const PlaitNote *note)
{
  if (output->has_stopped)
    return;

  output->has_stopped = output->policy->on_error == PLAIT_ON_ERROR_STOP;
  if (output->failures == NULL)
    output->failures = plait_batch_builder_new (0);

  plait_batch_builder_add (output->failures, record);
  plait_batch_builder_add_note (output->failures, note);
  output->n_bytes += record.len + 1 + strlen (note->message);
  output->n_messages_due -= output->n_messages_due > 0;
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_FAILURE, 0, 0 }, TRUE);
}

void
plait_output_fail_non_object (PlaitOutput *output, PlaitSpan record)
{
  const char *message = _ (
      "The record is not an object, so it has no fields. If it comes from a table, give its source a header row.");

  plait_output_fail (output, record,
                     &(PlaitNote){ .reason = PLAIT_REASON_MISSING_FIELD, .message = message });
}

gboolean
plait_output_minds_order (const PlaitOutput *output)
{
  return output->policy->on_error == PLAIT_ON_ERROR_STOP || output->policy->required_fields != NULL;
}

gboolean
plait_output_is_in_turn (const PlaitOutput *output)
{
  return output->is_in_turn;
}

gboolean
plait_output_wants_message (const PlaitOutput *output)
{
  return output->n_messages_due > 0;
}

void
plait_output_drop (PlaitOutput *output, guint64 count, const char *why)
{
  output->n_dropped += count;
  if (plait_output_is_traced (output))
    plait_output_add_citation (
        output, (PlaitTrailSpot){ PLAIT_LANE_DROP, 0, g_quark_from_static_string (why) }, TRUE);
}

gboolean
plait_output_is_full (const PlaitOutput *output)
{
  /* Twice a batch, so that work which only widens its records is done in one piece. */
  return output->n_bytes >= 2 * PLAIT_BATCH_BYTES || output->has_stopped || output->error != NULL;
}

void
plait_output_take_error (PlaitOutput *output, GError *error)
{
  if (output->error == NULL)
    output->error = error;
  else
    g_error_free (error);
}
