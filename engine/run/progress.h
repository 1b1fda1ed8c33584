/* How far a run or a preview has come. It counts its bytes on a meter that another thread reads,
 * so the figures keep changing during a long job. */
#pragma once

#include <glib.h>

/* A meter gives a new reading this often. */
#define PLAIT_PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 2)

typedef enum
{
  PLAIT_PROGRESS_STARTING, /* It is too soon to tell anything. */
  PLAIT_PROGRESS_READING,
  PLAIT_PROGRESS_HELD_UP,   /* There is more to read, but it has read nothing for a while. */
  PLAIT_PROGRESS_FINISHING, /* It has read everything. */
} PlaitProgressPhase;

typedef struct
{
  PlaitProgressPhase phase;
  guint64 seconds; /* Since it began. */
  guint64 bytes_read;
  guint64 bytes_expected; /* 0 if it is unknown. */

  /* Only while it is reading. */
  guint64 rate;         /* Bytes a second, lately. */
  guint64 seconds_left; /* Of reading; 0 if it is unknown. */
} PlaitProgress;

typedef enum
{
  PLAIT_PROGRESS_FULL,
  PLAIT_PROGRESS_SHORT,
  PLAIT_PROGRESS_SHORTEST,
  PLAIT_N_PROGRESS_LENGTHS,
} PlaitProgressLength;

typedef struct _PlaitMeter PlaitMeter;

/* Times are monotonic. Any thread may use a meter. */
PlaitMeter *plait_meter_new (gint64 now);
void plait_meter_free (PlaitMeter *meter);

/* Bytes to read, and bytes read. Both add up. */
void plait_meter_add (PlaitMeter *meter, guint64 expected, guint64 done);

/* Says that something is read whose size nobody knows, such as a pipe. */
void plait_meter_set_open_ended (PlaitMeter *meter);

PlaitProgress plait_meter_read (PlaitMeter *meter, gint64 now);

/* From 0 to 1, or negative if the bytes read do not tell. */
double plait_progress_get_fraction (const PlaitProgress *progress);

/* One line, for the caller to free; NULL while it is starting. */
char *plait_progress_describe (const PlaitProgress *progress, PlaitProgressLength length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitMeter, plait_meter_free)
