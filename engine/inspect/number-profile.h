/* The figures of a column of numbers, worked out within the budget. It is for one thread. */
#pragma once

#include "engine/chart/bins.h"
#include "engine/store/workspace.h"

#define PLAIT_PROFILE_BINS 16

/* The texts are JSON numbers, or NULL if there were no numbers. */
typedef struct
{
  char *sum; /* It is exact. */
  char *mean;
  char *median;

  PlaitBins bins;
  guint64 *counts; /* For each bin. NULL if there were no numbers, or one is too large to draw. */
} PlaitNumberProfile;

void plait_number_profile_clear (PlaitNumberProfile *profile);

typedef struct _PlaitNumberProfiler PlaitNumberProfiler;

/* @workspace must outlive it. */
PlaitNumberProfiler *plait_number_profiler_new (const PlaitWorkspace *workspace);
void plait_number_profiler_free (PlaitNumberProfiler *profiler);

/* @number has passed plait_decimal_check(). */
gboolean plait_number_profiler_add (PlaitNumberProfiler *profiler,
                                    const PlaitNumber *number,
                                    GError **error);

/* Fills in @profile, which starts as zeros, and which the caller clears even if this fails. */
gboolean plait_number_profiler_finish (PlaitNumberProfiler *profiler,
                                       PlaitNumberProfile *profile,
                                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitNumberProfiler, plait_number_profiler_free)
