#include "engine/nodes/shape/group/timetable.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/date-order.h"
#include "engine/nodes/common/point.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/time-windows.h"
#include "engine/nodes/shape/group/window-rows.h"

/* The rank of window 0, so that earlier ones have ranks too. */
#define RANK_OF_ZERO ((gint64) 1 << 62)

struct _PlaitTimetable
{
  PlaitTimeWindows windows;
  PlaitPath *path;
  PlaitTypedField column;
  gint64 first_open;
  PlaitWindowRows *rows;
};

typedef struct
{
  PlaitReason reason; /* Why it has none, if so. */
  gboolean has_fraction;
  gint64 seconds;
} Time;

PlaitTimetable *
plait_timetable_new (PlaitStage *stage, const PlaitGroupPlan *plan, PlaitGroups *groups)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitTimeWindows windows = plait_time_windows_read (config);
  gint64 overlap = plait_time_windows_find_last (&windows, 0) -
                   plait_time_windows_find_first (&windows, 0) + 1;
  PlaitTimetable *timetable = g_new (PlaitTimetable, 1);

  *timetable = (PlaitTimetable){
    .windows = windows,
    .path = plait_stage_dup_path (stage, 0, config, "time_field"),
    .first_open = -RANK_OF_ZERO,
    .rows = plait_window_rows_new (stage, plan, groups, (guint) overlap),
  };
  return timetable;
}

void
plait_timetable_free (PlaitTimetable *timetable)
{
  plait_window_rows_free (timetable->rows);
  plait_path_free (timetable->path);
  g_free (timetable);
}

void
plait_timetable_fit (PlaitTimetable *timetable, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);

  timetable->column = (PlaitTypedField){ timetable->path->text,
                                         plait_columns_get_type (columns, timetable->path) };
}

static Time
refuse (PlaitReason reason, const char *format, PlaitSpan text, GError **error)
{
  g_autofree char *shown = error != NULL ? plait_message_excerpt (text) : NULL;

  plait_set_error (error, PLAIT_ERROR_DATA, format, shown);
  return (Time){ .reason = reason };
}

/* As a point, 20260403 is a number. */
static PlaitPointKind
read_digits_as_date (PlaitPointReader *reader, PlaitSpan value, GString *out)
{
  g_autofree char *text = plait_json_dup_text (value);
  g_autoptr (GString) iso = g_string_new ("\"");
  PlaitDate date;

  if (strlen (text) != strlen ("20260403") || plait_date_read (text, &date) != PLAIT_DATE_READ)
    return PLAIT_POINT_NUMBER;

  plait_date_append (&date, iso);
  return plait_point_read (reader, plait_span_of_string (g_string_append_c (iso, '"')),
                           &plait_no_field, g_string_truncate (out, 0), NULL);
}

static Time
refuse_value (const PlaitTimetable *timetable, PlaitPointKind kind, PlaitSpan value, GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) iso = g_string_new (NULL);
  PlaitSpan text = plait_json_text (value, scratch);

  if (kind == PLAIT_POINT_NUMBER)
    return refuse (
        PLAIT_REASON_MALFORMED,
        _ ("“%s” has no date, so it is in no window. Make it a date with a transform first: from_epoch() reads a count of seconds."),
        text, error);
  if (plait_date_respell (&text, iso) != PLAIT_DATE_AMBIGUOUS)
    return refuse (
        PLAIT_REASON_MALFORMED,
        _ ("“%s” cannot be read as a date, so it is in no window. Correct it or, in the source’s ‘columns’, give its column the kind “date” and a ‘format’."),
        text, error);

  plait_set_two_dates_error (error, text, timetable->column.name);
  return (Time){ .reason = PLAIT_REASON_MALFORMED };
}

/* @error may be NULL, which is quicker. */
static Time
read_time (const PlaitTimetable *timetable,
           PlaitPointReader *reader,
           PlaitSpan record,
           GString *scratch,
           GError **error)
{
  PlaitSpan value = plait_path_read (timetable->path, record);
  PlaitPointKind kind = plait_point_read (reader, value, &timetable->column,
                                          g_string_truncate (scratch, 0), NULL);

  if (kind == PLAIT_POINT_NUMBER)
    kind = read_digits_as_date (reader, value, scratch);
  if (kind == PLAIT_POINT_BLANK)
    return refuse (
        PLAIT_REASON_MISSING_FIELD,
        _ ("The record has no time in “%s”, so it is in no window. Check ‘time_field’, or filter such records out first."),
        plait_span_of_text (timetable->path->text), error);
  if (kind != PLAIT_POINT_TIME)
    return refuse_value (timetable, kind, value, error);

  PlaitSpan digits = plait_point_decode (plait_span_of_string (scratch)).digits;
  PlaitSpan whole = plait_span_take_digits (&digits);
  Time time = { .has_fraction = digits.len > 0 };

  if (plait_time_windows_place (&timetable->windows, g_ascii_strtoll (whole.data, NULL, 10),
                                &time.seconds))
    return time;
  return refuse (
      PLAIT_REASON_MALFORMED,
      _ ("“%s” is too near the year 1 or 9999 to have a window. If it stands for no date, filter such records out first."),
      plait_json_text (value, scratch), error);
}

GArray *
plait_timetable_read_times (const PlaitTimetable *timetable, const PlaitBatch *batch)
{
  GArray *times = g_array_sized_new (FALSE, FALSE, sizeof (Time), batch->n_records);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (PlaitPointReader) reader = { 0 };

  g_array_set_size (times, batch->n_records);
  for (guint i = 0; i < batch->n_records; i++)
    g_array_index (times, Time, i) = read_time (timetable, &reader, plait_batch_get (batch, i),
                                                scratch, NULL);
  return times;
}

static void
fail_record (const PlaitTimetable *timetable,
             PlaitSpan record,
             PlaitReason reason,
             PlaitOutput *output)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (PlaitPointReader) reader = { 0 };
  g_autoptr (GError) error = NULL;

  if (reason == PLAIT_REASON_LATE)
    refuse (
        reason,
        _ ("The record of “%s” came after its window had closed. Allow more ‘lateness’, or leave that out to keep every window open until the input ends."),
        plait_json_text (plait_path_read (timetable->path, record), scratch), &error);
  else
    read_time (timetable, &reader, record, scratch, &error);
  plait_output_fail (output, record, &(PlaitNote){ .reason = reason, .message = error->message });
}

/* A window closes with a time that is later than its end plus the lateness. */
static void
close_windows (PlaitTimetable *timetable, Time time)
{
  gint64 last_end = time.seconds - !time.has_fraction - timetable->windows.lateness;

  if (timetable->windows.lateness >= 0)
    timetable->first_open = MAX (timetable->first_open,
                                 plait_time_windows_find_first (&timetable->windows, last_end));
}

static guint64
get_rank (gint64 window)
{
  return (guint64) (RANK_OF_ZERO + window);
}

gboolean
plait_timetable_add (PlaitTimetable *timetable,
                     const PlaitKeyedBatch *keyed,
                     const GArray *times,
                     const PlaitAggregateValues *values,
                     PlaitOutput *output,
                     GError **error)
{
  gint64 was_open = timetable->first_open;

  plait_window_rows_begin (timetable->rows, keyed, values, output);
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      Time time = g_array_index (times, Time, i);
      gint64 first = plait_time_windows_find_first (&timetable->windows, time.seconds);
      gint64 last = plait_time_windows_find_last (&timetable->windows, time.seconds);

      if (time.reason == PLAIT_REASON_NONE)
        close_windows (timetable, time);
      if (time.reason == PLAIT_REASON_NONE && last < timetable->first_open)
        time.reason = PLAIT_REASON_LATE;

      if (time.reason != PLAIT_REASON_NONE || values->errors[i] != NULL)
        plait_output_cite (output, 0, keyed->first + i);
      if (time.reason != PLAIT_REASON_NONE)
        fail_record (timetable, plait_batch_get (keyed->batch, i), time.reason, output);
      else if (values->errors[i] != NULL)
        plait_output_fail_expression (output, plait_batch_get (keyed->batch, i), values->errors[i]);
      else if (!plait_window_rows_add (timetable->rows, i,
                                       get_rank (MAX (first, timetable->first_open)),
                                       get_rank (last), error))
        return FALSE;
    }

  return plait_window_rows_end (timetable->rows, error) &&
         (timetable->first_open == was_open || plait_window_rows_flush (timetable->rows, error));
}

gboolean
plait_timetable_finish (PlaitTimetable *timetable, GError **error)
{
  return plait_window_rows_flush (timetable->rows, error);
}

guint64
plait_timetable_get_first_open (const PlaitTimetable *timetable)
{
  return get_rank (timetable->first_open);
}

void
plait_timetable_append_bound (const PlaitTimetable *timetable,
                              guint64 rank,
                              gboolean is_end,
                              GString *out)
{
  plait_time_windows_append_bound (&timetable->windows, (gint64) rank - RANK_OF_ZERO, is_end, out);
}
