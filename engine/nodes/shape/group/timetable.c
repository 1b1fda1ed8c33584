#include "engine/nodes/shape/group/timetable.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/common/point.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/time-windows.h"

/* The rank of window 0, so that earlier ones have ranks too. */
#define RANK_OF_ZERO ((gint64) 1 << 62)

/* Sliding windows make many rows of one record, so they are added this many at a time. */
#define ROWS_AT_ONCE 1024

struct _PlaitTimetable
{
  PlaitTimeWindows windows;
  PlaitPath *path;
  PlaitTypedField column;
  gint64 first_open;
};

typedef struct
{
  PlaitReason reason; /* Why it has none, if so. */
  gboolean has_fraction;
  gint64 seconds;
} Time;

/* Rows that are yet to be added. */
typedef struct
{
  PlaitGroups *groups;
  PlaitGroupRows rows;
  GString *bytes; /* Of their keys. */
  PlaitSpan keys[ROWS_AT_ONCE];
  guint records[ROWS_AT_ONCE];
} Pending;

PlaitTimetable *
plait_timetable_new (PlaitStage *stage)
{
  const PlaitConfig *config = plait_stage_get_config (stage);

  if (!plait_config_is_set (config, "time_field"))
    return NULL;

  PlaitTimetable *timetable = g_new (PlaitTimetable, 1);

  *timetable = (PlaitTimetable){ .windows = plait_time_windows_read (config),
                                 .path = plait_stage_dup_path (stage, 0, config, "time_field"),
                                 .first_open = -RANK_OF_ZERO };
  return timetable;
}

void
plait_timetable_free (PlaitTimetable *timetable)
{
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
                                          g_string_truncate (scratch, 0), error);

  if (kind == PLAIT_POINT_UNREADABLE)
    return (Time){ .reason = PLAIT_REASON_MALFORMED };
  if (kind == PLAIT_POINT_BLANK)
    return refuse (
        PLAIT_REASON_MISSING_FIELD,
        _ ("The record has no time in “%s”, so it is in no window. Check ‘time_field’, or filter such records out first."),
        plait_span_of_text (timetable->path->text), error);
  if (kind != PLAIT_POINT_TIME)
    return refuse (
        PLAIT_REASON_MALFORMED,
        _ ("“%s” has no date, so it is in no window. Make it a date with a transform first: from_epoch() reads a count of seconds."),
        plait_json_text (value, scratch), error);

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

static gboolean
flush (Pending *pending, PlaitOutput *output, GError **error)
{
  const char *at = pending->bytes->str;

  for (guint i = 0; i < pending->rows.count; at += pending->keys[i++].len)
    pending->keys[i].data = at;

  gboolean is_added = !g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error) &&
                      plait_groups_add (pending->groups, &pending->rows, output, error);

  pending->rows.count = 0;
  g_string_truncate (pending->bytes, 0);
  return is_added;
}

static gboolean
add_row (Pending *pending,
         gint64 window,
         PlaitSpan key,
         guint record,
         PlaitOutput *output,
         GError **error)
{
  guint64 rank = GUINT64_TO_BE ((guint64) (RANK_OF_ZERO + window));

  plait_append (pending->bytes, (PlaitSpan){ (const char *) &rank, sizeof rank });
  plait_append (pending->bytes, key);
  pending->keys[pending->rows.count].len = sizeof rank + key.len;
  pending->records[pending->rows.count++] = record;
  return pending->rows.count < ROWS_AT_ONCE || flush (pending, output, error);
}

gboolean
plait_timetable_add (PlaitTimetable *timetable,
                     PlaitGroups *groups,
                     const PlaitKeyedBatch *keyed,
                     const GArray *times,
                     const PlaitAggregateValues *values,
                     PlaitOutput *output,
                     GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  Pending pending = { .groups = groups, .bytes = bytes };

  pending.rows = (PlaitGroupRows){ keyed->batch, keyed->first, values, .keys = pending.keys,
                                   .records = pending.records };
  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      Time time = g_array_index (times, Time, i);
      gint64 last = plait_time_windows_find_last (&timetable->windows, time.seconds);

      if (time.reason == PLAIT_REASON_NONE)
        close_windows (timetable, time);
      if (time.reason == PLAIT_REASON_NONE && last < timetable->first_open)
        time.reason = PLAIT_REASON_LATE;

      if (time.reason != PLAIT_REASON_NONE || values->errors[i] != NULL)
        {
          plait_output_cite (output, 0, keyed->first + i);
          if (time.reason != PLAIT_REASON_NONE)
            fail_record (timetable, plait_batch_get (keyed->batch, i), time.reason, output);
          else
            plait_output_fail_expression (output, plait_batch_get (keyed->batch, i),
                                          values->errors[i]);
          continue;
        }

      gint64 first = plait_time_windows_find_first (&timetable->windows, time.seconds);

      for (gint64 window = MAX (first, timetable->first_open); window <= last; window++)
        if (!add_row (&pending, window, keyed->keys->items[i], i, output, error))
          return FALSE;
    }

  return flush (&pending, output, error);
}

guint64
plait_timetable_get_first_open (const PlaitTimetable *timetable)
{
  return (guint64) (RANK_OF_ZERO + timetable->first_open);
}

void
plait_timetable_append_bound (const PlaitTimetable *timetable,
                              guint64 rank,
                              gboolean is_end,
                              GString *out)
{
  plait_time_windows_append_bound (&timetable->windows, (gint64) rank - RANK_OF_ZERO, is_end, out);
}
