/* The output of a columns merge: every pairing of each id's rows, then the rows left out. */
#include "engine/nodes/merge/align.h"

#include "engine/record/key.h"

static guint
first_row (const PlaitAlignInput *input, guint id)
{
  return plait_row_index_get_group (&input->index, id)->first;
}

static gboolean
is_kept (const PlaitAlign *self, guint id)
{
  for (guint i = 0; !self->keeps_all && i < self->n_inputs; i++)
    if (first_row (&self->inputs[i], id) == PLAIT_NO_ROW)
      return FALSE;
  return TRUE;
}

static void
send_pairing (const PlaitAlign *self, PlaitWideRow *row, PlaitOutput *output)
{
  gboolean has_id = FALSE;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      const PlaitAlignInput *input = &self->inputs[i];

      if (input->row == PLAIT_NO_ROW)
        continue;

      PlaitSpan record = plait_row_index_get_row (&input->index, input->row)->text;

      if (!has_id)
        plait_wide_row_set (row, 0, plait_path_read (self->id->pdata[0], record));
      has_id = TRUE;
      plait_output_cite (output, i, input->row);
      plait_wide_row_fill (row, record, input->survey->names, input->columns);
    }

  plait_wide_row_send (row, output);
}

/* Turns like an odometer, the last input fastest. Returns FALSE once it has gone all the way round.
 */
static gboolean
next_pairing (PlaitAlign *self)
{
  for (guint i = self->n_inputs; i-- > 0;)
    {
      PlaitAlignInput *input = &self->inputs[i];

      if (input->row != PLAIT_NO_ROW)
        input->row = plait_row_index_get_row (&input->index, input->row)->next;
      if (input->row != PLAIT_NO_ROW)
        return TRUE;
      input->row = first_row (input, self->next_id);
    }

  return FALSE;
}

static void
send_rows (PlaitAlign *self, PlaitOutput *output)
{
  g_autoptr (PlaitWideRow) row = plait_wide_row_new (self->layout);

  while (self->next_id < plait_names_get_count (self->ids) && !plait_output_is_full (output))
    {
      for (guint i = 0; !self->is_in_id && i < self->n_inputs; i++)
        self->inputs[i].row = first_row (&self->inputs[i], self->next_id);

      if (self->is_in_id || is_kept (self, self->next_id))
        {
          send_pairing (self, row, output);
          self->is_in_id = next_pairing (self);
        }
      self->next_id += !self->is_in_id;
    }
}

static void
fail_if_left_out (const PlaitAlign *self, guint number, PlaitOutput *output)
{
  const PlaitIndexedRow *row = plait_row_index_get_row (&self->inputs[self->swept_input].index,
                                                        number);
  PlaitNote note = { .reason = PLAIT_REASON_NO_MATCH, .input = self->swept_input, .message = "" };
  g_autofree char *message = NULL;

  if (row->group != PLAIT_NO_NAME && is_kept (self, row->group))
    return;

  plait_output_cite (output, self->swept_input, number);
  if (plait_json_kind (row->text) != PLAIT_KIND_OBJECT)
    {
      plait_wide_row_refuse (output, row->text, self->swept_input);
      return;
    }

  if (row->group == PLAIT_NO_NAME)
    {
      note.reason = PLAIT_REASON_BLANK_KEY;
      note.message = _ ("The id of this row is blank, so it matches nothing.");
    }
  else if (plait_output_wants_message (output))
    {
      g_autofree char *id = plait_key_describe (self->id, row->text);

      message = g_strdup_printf (_ ("Not every input has the id %s."), id);
      note.message = message;
    }

  plait_output_fail (output, row->text, &note);
}

gboolean
plait_align_send (PlaitAlign *self, PlaitOutput *output)
{
  send_rows (self, output);

  while (self->swept_input < self->n_inputs && !plait_output_is_full (output))
    {
      const PlaitRowIndex *index = &self->inputs[self->swept_input].index;

      if (self->swept_row < index->rows->len)
        fail_if_left_out (self, self->swept_row++, output);
      else
        {
          self->swept_input++;
          self->swept_row = 0;
        }
    }

  return self->swept_input < self->n_inputs;
}
