#include "engine/run/progress.h"

#include <glib/gi18n.h>

/* The rate is that of about this many seconds, so it is steady and still follows a change. */
#define RATE_SECONDS 5.0

#define HELD_UP_AFTER (2 * G_TIME_SPAN_SECOND)

#define MINUTE 60
#define HOUR 3600

struct _PlaitMeter
{
  GMutex lock;
  guint64 bytes_read;
  guint64 bytes_expected;
  gboolean is_open_ended;

  PlaitProgress reading;
  gint64 started_at;
  gint64 read_at;
  gint64 moved_at; /* The last reading that had more bytes than the one before. */

  /* Sums in which the past fades. */
  double recent_bytes;
  double recent_seconds;
};

PlaitMeter *
plait_meter_new (gint64 now)
{
  PlaitMeter *meter = g_new0 (PlaitMeter, 1);

  g_mutex_init (&meter->lock);
  meter->started_at = meter->read_at = meter->moved_at = now;
  return meter;
}

void
plait_meter_free (PlaitMeter *meter)
{
  g_mutex_clear (&meter->lock);
  g_free (meter);
}

void
plait_meter_add (PlaitMeter *meter, guint64 expected, guint64 done)
{
  g_mutex_lock (&meter->lock);
  meter->bytes_expected += expected;
  meter->bytes_read += done;
  g_mutex_unlock (&meter->lock);
}

void
plait_meter_set_open_ended (PlaitMeter *meter)
{
  g_mutex_lock (&meter->lock);
  meter->is_open_ended = TRUE;
  g_mutex_unlock (&meter->lock);
}

static void
follow_rate (PlaitMeter *meter, gint64 now)
{
  guint64 bytes = meter->bytes_read - meter->reading.bytes_read;
  double seconds = (double) (now - meter->read_at) / G_TIME_SPAN_SECOND;

  /* How fast it went before it was held up says nothing of what follows. */
  double kept = meter->reading.phase == PLAIT_PROGRESS_READING
                    ? RATE_SECONDS / (RATE_SECONDS + seconds)
                    : 0;

  meter->recent_bytes = meter->recent_bytes * kept + (double) bytes;
  meter->recent_seconds = meter->recent_seconds * kept + seconds;
  meter->read_at = now;
  if (bytes > 0)
    meter->moved_at = now;
}

static PlaitProgress
make_reading (const PlaitMeter *meter)
{
  PlaitProgress reading = {
    .phase = PLAIT_PROGRESS_READING,
    .seconds = (guint64) ((meter->read_at - meter->started_at) / G_TIME_SPAN_SECOND),
    .bytes_read = meter->bytes_read,
    .bytes_expected = meter->is_open_ended ? 0 : meter->bytes_expected,
  };
  guint64 rate = (guint64) (meter->recent_bytes / meter->recent_seconds + 0.5);

  if (reading.bytes_expected > 0 && reading.bytes_read >= reading.bytes_expected)
    reading.phase = PLAIT_PROGRESS_FINISHING;
  else if (rate == 0 || meter->read_at - meter->moved_at >= HELD_UP_AFTER)
    reading.phase = PLAIT_PROGRESS_HELD_UP;
  else
    reading.rate = rate;

  if (reading.rate > 0 && reading.bytes_expected > 0)
    reading.seconds_left = (reading.bytes_expected - reading.bytes_read + rate - 1) / rate;
  return reading;
}

PlaitProgress
plait_meter_read (PlaitMeter *meter, gint64 now)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&meter->lock);

  if (now - meter->read_at >= PLAIT_PROGRESS_INTERVAL)
    {
      follow_rate (meter, now);
      meter->reading = make_reading (meter);
    }

  return meter->reading;
}

double
plait_progress_get_fraction (const PlaitProgress *progress)
{
  if (progress->bytes_read >= progress->bytes_expected)
    return -1;
  return (double) progress->bytes_read / (double) progress->bytes_expected;
}

static char *
describe_amount (const PlaitProgress *progress, PlaitProgressLength length)
{
  g_autofree char *read = g_format_size (progress->bytes_read);
  g_autofree char *whole = g_format_size (progress->bytes_expected);

  if (progress->phase == PLAIT_PROGRESS_FINISHING)
    return length == PLAIT_PROGRESS_FULL ? g_strdup_printf (_ ("Read all %s"), read)
                                         : g_strdup (_ ("All read"));
  if (progress->bytes_expected == 0)
    return g_strdup_printf (_ ("Read %s"), read);

  guint percent = (guint) (progress->bytes_read * 100 / progress->bytes_expected);

  return length == PLAIT_PROGRESS_FULL
             ? g_strdup_printf (_ ("Read %s of %s (%u%%)"), read, whole, percent)
             : g_strdup_printf (_ ("Read %u%%"), percent);
}

static char *
describe_time_left (guint64 seconds)
{
  gulong minutes = (gulong) ((seconds + MINUTE / 2) / MINUTE);
  gulong hours = (gulong) ((seconds + HOUR / 2) / HOUR);

  if (minutes < 2)
    return g_strdup_printf (ngettext ("%lu second left", "%lu seconds left", (gulong) seconds),
                            (gulong) seconds);
  if (hours < 2)
    return g_strdup_printf (ngettext ("%lu minute left", "%lu minutes left", minutes), minutes);
  return g_strdup_printf (ngettext ("%lu hour left", "%lu hours left", hours), hours);
}

/* It has a clock, so that something moves. */
static char *
describe_work (guint64 seconds)
{
  /* Translators: the minutes and seconds since the run began. */
  return g_strdup_printf (_ ("still working after %lu:%02lu"), (gulong) (seconds / MINUTE),
                          (gulong) (seconds % MINUTE));
}

static char *
describe_rate (guint64 rate)
{
  g_autofree char *size = g_format_size (rate);

  /* Translators: so many bytes a second, as in "310 MB/s". */
  return g_strdup_printf (_ ("%s/s"), size);
}

char *
plait_progress_describe (const PlaitProgress *progress, PlaitProgressLength length)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (progress->phase == PLAIT_PROGRESS_STARTING)
    return NULL;

  g_ptr_array_add (parts, describe_amount (progress, length));
  if (progress->rate > 0 && length == PLAIT_PROGRESS_FULL)
    g_ptr_array_add (parts, describe_rate (progress->rate));
  if (progress->seconds_left > 0 && length != PLAIT_PROGRESS_SHORTEST)
    g_ptr_array_add (parts, describe_time_left (progress->seconds_left));
  if (progress->phase != PLAIT_PROGRESS_READING && length != PLAIT_PROGRESS_SHORTEST)
    g_ptr_array_add (parts, describe_work (progress->seconds));

  return g_strjoinv (" · ", (GStrv) parts->pdata);
}
