/* The output of a columns merge: every pairing of each id's rows, then the rows left out. */
#include "engine/nodes/merge/align.h"

#include "engine/record/key.h"

#define NO_PLACE G_MAXUINT64

/* One input's rows of an id. */
typedef struct
{
  guint64 start; /* The place of the first, or NO_PLACE if it has none. */
  PlaitCandidate row;
} Cursor;

/* Sends each id whose first row is among these rows. */
typedef struct
{
  const PlaitAlign *align;
  PlaitBatch *rows;
  guint64 first;
  PlaitMatches *matches;
  guint next;
  gboolean is_in_id;
  Cursor cursors[]; /* For each input. */
} PairJob;

static guint
find_input (const PlaitAlign *self, guint64 row)
{
  guint input = self->n_inputs - 1;

  while (self->inputs[input].first > row)
    input--;
  return input;
}

/* With @gives_id, the id is spelled as @record spells it. */
static void
fill (const PlaitAlign *self,
      PlaitWideRow *row,
      guint64 number,
      PlaitSpan record,
      gboolean gives_id,
      PlaitOutput *output)
{
  guint i = find_input (self, number);
  const PlaitAlignInput *input = &self->inputs[i];

  if (gives_id)
    row->values[0] = plait_path_read (self->id->pdata[0], record);
  plait_marks_add (plait_lookup_get_marks (self->rows), number, PLAIT_MARK_USED);
  plait_output_cite (output, i, number - input->first);
  plait_wide_row_fill (row, record, input->survey->names, input->columns);
}

/* The first row of the id is the earliest input's, and that is how the id is spelled. */
static void
send_pairing (const PairJob *job, PlaitWideRow *row, PlaitOutput *output)
{
  const PlaitAlign *self = job->align;
  gboolean has_id = FALSE;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      const PlaitCandidate *part = &job->cursors[i].row;

      if (job->cursors[i].start == NO_PLACE)
        continue;
      fill (self, row, part->number, part->text, !has_id, output);
      has_id = TRUE;
    }

  plait_wide_row_send (row, output);
}

/* Sets each cursor to its input's first row of the next id. Returns whether that id is sent. */
static gboolean
start_pairings (PairJob *job)
{
  const PlaitAlign *self = job->align;
  PlaitCandidate *walker = &job->cursors[0].row;
  guint n_present = 0;

  for (guint i = 0; i < self->n_inputs; i++)
    job->cursors[i].start = NO_PLACE;

  for (plait_candidate_start (walker, job->matches, job->next);
       !plait_span_is_absent (walker->text); plait_candidate_advance (walker))
    {
      Cursor *cursor = &job->cursors[find_input (self, walker->number)];

      if (cursor->start == NO_PLACE)
        {
          cursor->start = walker->place;
          n_present++;
        }
    }

  for (guint i = 0; i < self->n_inputs; i++)
    if (job->cursors[i].start != NO_PLACE)
      {
        plait_candidate_start (&job->cursors[i].row, job->matches, job->next);
        plait_candidate_go_to (&job->cursors[i].row, job->cursors[i].start);
      }

  return n_present == self->n_inputs || (self->keeps_all && n_present > 0);
}

/* Goes to the next combination of rows, changing the last input fastest. FALSE after the last. */
static gboolean
next_pairing (PairJob *job)
{
  for (guint i = job->align->n_inputs; i-- > 0;)
    {
      Cursor *cursor = &job->cursors[i];

      if (cursor->start == NO_PLACE)
        continue;

      plait_candidate_advance (&cursor->row);
      if (!plait_span_is_absent (cursor->row.text) &&
          find_input (job->align, cursor->row.number) == i)
        return TRUE;
      plait_candidate_go_to (&cursor->row, cursor->start);
    }

  return FALSE;
}

static gboolean
check_cursors (PairJob *job, PlaitOutput *output)
{
  for (guint i = 0; i < job->align->n_inputs; i++)
    if (job->cursors[i].row.error != NULL)
      {
        plait_output_take_error (output, g_steal_pointer (&job->cursors[i].row.error));
        return FALSE;
      }

  return TRUE;
}

/* Where all rows are kept, one with a blank id is a row of its own. */
static gboolean
stands_alone (const PairJob *job)
{
  const PlaitMarks *marks = plait_lookup_get_marks (job->align->rows);

  return job->align->keeps_all &&
         plait_marks_get (marks, job->first + job->next) == PLAIT_MARK_KEYLESS &&
         plait_json_kind (plait_batch_get (job->rows, job->next)) == PLAIT_KIND_OBJECT;
}

static gboolean
pair_work (gpointer data, PlaitOutput *output)
{
  PairJob *job = data;
  g_autoptr (PlaitWideRow) row = plait_wide_row_new (job->align->layout);

  while (job->next < job->rows->n_records && !plait_output_is_full (output))
    {
      job->is_in_id = job->is_in_id ? next_pairing (job) : start_pairings (job);
      if (!check_cursors (job, output))
        return FALSE;

      if (job->is_in_id)
        send_pairing (job, row, output);
      else if (stands_alone (job))
        {
          fill (job->align, row, job->first + job->next, plait_batch_get (job->rows, job->next),
                TRUE, output);
          plait_wide_row_send (row, output);
        }
      job->next += !job->is_in_id;
    }

  return job->next < job->rows->n_records;
}

static void
pair_job_free (gpointer data)
{
  PairJob *job = data;

  for (guint i = 0; i < job->align->n_inputs; i++)
    plait_candidate_clear (&job->cursors[i].row);

  plait_matches_free (job->matches);
  plait_batch_unref (job->rows);
  g_free (job);
}

static gboolean
submit_pairs (PlaitAlign *self, PlaitStage *stage, GError **error)
{
  static const PlaitJobType pair_type = { .work = pair_work, .free = pair_job_free };
  g_autoptr (PlaitBatch) rows = plait_lookup_read_rows (self->rows, self->n_paired, error);
  PlaitMatches *matches = rows != NULL ? plait_matches_take (self->rows, rows->n_records, error)
                                       : NULL;

  if (matches == NULL)
    return FALSE;

  PairJob *job = g_malloc0 (sizeof (PairJob) + self->n_inputs * sizeof (Cursor));

  *job = (PairJob){ self, plait_batch_ref (rows), self->n_paired, .matches = matches };
  self->n_paired += rows->n_records;
  plait_stage_submit (stage, &pair_type, job, plait_batch_get_lines (rows).len);
  return TRUE;
}

static void
fail_if_left_out (const PlaitAlign *self, guint64 number, PlaitSpan record, PlaitOutput *output)
{
  PlaitMark mark = plait_marks_get (plait_lookup_get_marks (self->rows), number);

  if (mark == PLAIT_MARK_USED)
    return;

  guint input = find_input (self, number);
  PlaitNote note = { .reason = PLAIT_REASON_NO_MATCH, .input = input, .message = "" };
  g_autofree char *message = NULL;

  plait_output_cite (output, input, number - self->inputs[input].first);
  if (plait_json_kind (record) != PLAIT_KIND_OBJECT)
    {
      plait_wide_row_refuse (output, record, input);
      return;
    }

  if (mark == PLAIT_MARK_KEYLESS)
    {
      note.reason = PLAIT_REASON_BLANK_KEY;
      note.message = _ ("The id of this row is blank, so it matches nothing.");
    }
  else if (plait_output_wants_message (output))
    {
      g_autofree char *id = plait_key_describe (self->id, record);

      message = g_strdup_printf (_ ("Not every input has the id %s."), id);
      note.message = message;
    }

  plait_output_fail (output, record, &note);
}

static gboolean
sweep (PlaitAlign *self, PlaitOutput *output, GError **error)
{
  g_autoptr (PlaitBatch) rows = plait_lookup_read_rows (self->rows, self->n_swept, error);

  for (guint i = 0; rows != NULL && i < rows->n_records; i++)
    fail_if_left_out (self, self->n_swept++, plait_batch_get (rows, i), output);
  return rows != NULL;
}

PlaitStep
plait_align_send (PlaitAlign *self, PlaitStage *stage, GError **error)
{
  guint64 n_rows = plait_lookup_get_n_rows (self->rows);

  if (self->n_paired < n_rows)
    return submit_pairs (self, stage, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (plait_stage_has_jobs (stage) || self->n_swept == n_rows)
    return plait_stage_settle (stage);
  return sweep (self, plait_stage_get_output (stage), error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
}
