#include "engine/nodes/shape/group/time-grouping.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/date-order.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/time-windows.h"
#include "engine/nodes/shape/group/window-rows.h"
#include "engine/record/calendar.h"

/* The rank of window 0, so that earlier ones have ranks too. */
#define RANK_OF_ZERO ((gint64) 1 << 62)

/* No time is spelled in more. */
#define MAX_TIME_BYTES 96

struct _PlaitTimeGrouping
{
  PlaitTimeWindows windows;
  PlaitPath *path;
  gint64 first_open;
  PlaitWindowRows *rows;
};

typedef struct
{
  PlaitReason reason; /* Why it has none, if so. */
  gboolean has_fraction;
  gint64 seconds;
} Time;

PlaitTimeGrouping *
plait_time_grouping_new (PlaitStage *stage, const PlaitGroupPlan *plan, PlaitGroups *groups)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitTimeWindows windows = plait_time_windows_read (config);
  gint64 overlap = plait_time_windows_find_last (&windows, 0) -
                   plait_time_windows_find_first (&windows, 0) + 1;
  PlaitTimeGrouping *grouping = g_new (PlaitTimeGrouping, 1);

  *grouping = (PlaitTimeGrouping){
    .windows = windows,
    .path = plait_stage_dup_path (stage, 0, config, "time_field"),
    .first_open = -RANK_OF_ZERO,
    .rows = plait_window_rows_new (stage, plan, groups, (guint) overlap),
  };
  return grouping;
}

void
plait_time_grouping_free (PlaitTimeGrouping *grouping)
{
  plait_window_rows_free (grouping->rows);
  plait_path_free (grouping->path);
  g_free (grouping);
}

static Time
refuse (PlaitReason reason, const char *format, PlaitSpan text, GError **error)
{
  g_autofree char *shown = error != NULL ? plait_message_excerpt (text) : NULL;

  plait_set_error (error, PLAIT_ERROR_DATA, format, shown);
  return (Time){ .reason = reason };
}

/* A number is a date only as 20260403 is. Any other could be a count of seconds. */
static gboolean
is_count (PlaitSpan text)
{
  PlaitNumber number;

  return plait_number_parse (text, &number) && text.len != strlen ("20260403");
}

/* @error may be NULL, which is quicker. */
static Time
read_time (const PlaitTimeGrouping *grouping, PlaitSpan record, GString *scratch, GError **error)
{
  PlaitSpan value = plait_path_read (grouping->path, record);
  PlaitSpan text = plait_json_is_blank (value) ? PLAIT_ABSENT
                                               : plait_text_trim (plait_json_text (value, scratch));
  char string[MAX_TIME_BYTES] = "";
  PlaitDate date;

  if (text.len == 0)
    return refuse (
        PLAIT_REASON_MISSING_FIELD,
        _ ("The record has no time in “%s”, so it is in no window. Check ‘time_field’, or filter such records out first."),
        plait_span_of_text (grouping->path->text), error);
  if (is_count (text))
    return refuse (
        PLAIT_REASON_MALFORMED,
        _ ("“%s” has no date, so it is in no window. Make it a date with a transform first: from_epoch() reads a count of seconds."),
        text, error);
  if (text.len < sizeof string && !plait_span_holds_nul (text))
    memcpy (string, text.data, text.len);

  PlaitDateReading reading = plait_date_read_for_order (string, &date);

  if (reading == PLAIT_DATE_AMBIGUOUS)
    {
      plait_set_two_dates_error (error, text, grouping->path->text);
      return (Time){ .reason = PLAIT_REASON_MALFORMED };
    }

  if (reading != PLAIT_DATE_READ)
    return refuse (
        PLAIT_REASON_MALFORMED,
        _ ("“%s” cannot be read as a date, so it is in no window. Correct it or, in the source’s ‘columns’, give its column the kind “date” and a ‘format’."),
        text, error);

  Time time = { PLAIT_REASON_NONE, plait_digits_skip_zeros (date.fraction).len > 0,
                plait_date_get_epoch (&date) };

  if (plait_time_windows_can_hold (&grouping->windows, time.seconds))
    return time;
  return refuse (
      PLAIT_REASON_MALFORMED,
      _ ("“%s” is too near the year 1 or 9999 to have a window. If it stands for no date, filter such records out first."),
      text, error);
}

GArray *
plait_time_grouping_read_times (const PlaitTimeGrouping *grouping, const PlaitBatch *batch)
{
  GArray *times = g_array_sized_new (FALSE, FALSE, sizeof (Time), batch->n_records);
  g_autoptr (GString) scratch = g_string_new (NULL);

  g_array_set_size (times, batch->n_records);
  for (guint i = 0; i < batch->n_records; i++)
    g_array_index (times, Time, i) = read_time (grouping, plait_batch_get (batch, i), scratch,
                                                NULL);
  return times;
}

static void
fail_record (const PlaitTimeGrouping *grouping,
             PlaitSpan record,
             PlaitReason reason,
             PlaitOutput *output)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (reason == PLAIT_REASON_LATE)
    refuse (
        reason,
        _ ("The record of “%s” came after its window had closed. Allow more ‘lateness’, or leave that out to keep every window open until the input ends."),
        plait_json_text (plait_path_read (grouping->path, record), scratch), &error);
  else
    read_time (grouping, record, scratch, &error);
  g_assert (error != NULL);

  PlaitNote note = plait_note_of_error (reason, 0, error);

  plait_output_fail (output, record, &note);
}

/* A window closes with a time that is later than its end plus the lateness. */
static void
close_windows (PlaitTimeGrouping *grouping, Time time)
{
  gint64 last_end = time.seconds - !time.has_fraction - grouping->windows.lateness;

  if (grouping->windows.lateness >= 0)
    grouping->first_open = MAX (grouping->first_open,
                                plait_time_windows_find_first (&grouping->windows, last_end));
}

static guint64
get_rank (gint64 window)
{
  return (guint64) (RANK_OF_ZERO + window);
}

gboolean
plait_time_grouping_add (PlaitTimeGrouping *grouping,
                         const PlaitKeyedBatch *keyed,
                         const GArray *times,
                         const PlaitAggregateValues *values,
                         PlaitOutput *output,
                         GError **error)
{
  gint64 was_open = grouping->first_open;

  plait_window_rows_begin (grouping->rows, keyed, values, output);
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      Time time = g_array_index (times, Time, i);
      gint64 first = plait_time_windows_find_first (&grouping->windows, time.seconds);
      gint64 last = plait_time_windows_find_last (&grouping->windows, time.seconds);

      if (time.reason == PLAIT_REASON_NONE)
        close_windows (grouping, time);
      if (time.reason == PLAIT_REASON_NONE && last < grouping->first_open)
        time.reason = PLAIT_REASON_LATE;

      if (time.reason != PLAIT_REASON_NONE || values->errors[i] != NULL)
        plait_output_cite (output, 0, keyed->first + i);
      if (time.reason != PLAIT_REASON_NONE)
        fail_record (grouping, plait_batch_get (keyed->batch, i), time.reason, output);
      else if (values->errors[i] != NULL)
        plait_output_fail_expression (output, plait_batch_get (keyed->batch, i), values->errors[i]);
      else if (!plait_window_rows_add (grouping->rows, i,
                                       get_rank (MAX (first, grouping->first_open)),
                                       get_rank (last), error))
        return FALSE;
    }

  return plait_window_rows_end (grouping->rows, error) &&
         (grouping->first_open == was_open || plait_window_rows_flush (grouping->rows, error));
}

gboolean
plait_time_grouping_finish (PlaitTimeGrouping *grouping, GError **error)
{
  return plait_window_rows_flush (grouping->rows, error);
}

guint64
plait_time_grouping_get_first_open (const PlaitTimeGrouping *grouping)
{
  return get_rank (grouping->first_open);
}

void
plait_time_grouping_append_bound (const PlaitTimeGrouping *grouping,
                                  guint64 rank,
                                  gboolean is_end,
                                  GString *out)
{
  plait_time_windows_append_bound (&grouping->windows, (gint64) rank - RANK_OF_ZERO, is_end, out);
}
