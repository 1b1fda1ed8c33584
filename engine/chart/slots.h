/* Divides x into the slots that a bar, a line or a histogram adds rows up in. */
#pragma once

#include "engine/chart/bins.h"
#include "engine/chart/maker-private.h"

/* At most one of the pointers is set. Without any, the slots are @bins. */
typedef struct
{
  guint count;
  PlaitScale scale;
  gboolean is_whole;

  PlaitCategories *categories; /* The maker's. */
  GArray *places;              /* One for each different double, in order. */
  const PlaitPeriod *period;
  gint64 first_period;
  PlaitBins bins;
} PlaitSlots;

/* It also completes the chart's x axis. */
void plait_slots_init (PlaitSlots *slots, PlaitChartMaker *maker);
void plait_slots_clear (PlaitSlots *slots);

guint plait_slots_find (const PlaitSlots *slots, const PlaitChartRow *row);

/* Sets the x, x_end and x_text of @mark. */
void
plait_slots_place (const PlaitSlots *slots, const PlaitChart *chart, guint slot, PlaitMark *mark);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitSlots, plait_slots_clear)
