/* Splits objects into their members, one object after another. Records mostly have the same names
 * in the same order, and it reports when they do, so that a caller can reuse its work on them.
 * Each thread needs its own. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  /* Of the object that was split last. */
  guint n_members;
  gboolean has_same_names; /* As the one before it, spelled alike and in the same order. */

  /*< private >*/
  const char *start;
  const char **ends;
  gsize *name_ends; /* In @names. */
  guint room;
  GString *names; /* As JSON, one after another. */
} PlaitSlicer;

PlaitSlicer *plait_slicer_new (void);
void plait_slicer_free (PlaitSlicer *slicer);

/* The spans that it then gives point into @object. */
void plait_slicer_split (PlaitSlicer *slicer, PlaitSpan object);

/* Its name, colon and value. */
static inline PlaitSpan
plait_slicer_get_member (const PlaitSlicer *slicer, guint index)
{
  const char *before = index > 0 ? slicer->ends[index - 1] : slicer->start;

  return plait_span_between (before + 1, slicer->ends[index]);
}

/* As JSON, quotes and all. */
static inline PlaitSpan
plait_slicer_get_name (const PlaitSlicer *slicer, guint index)
{
  gsize start = index > 0 ? slicer->name_ends[index - 1] : 0;

  return (PlaitSpan){ plait_slicer_get_member (slicer, index).data,
                      slicer->name_ends[index] - start };
}

static inline PlaitSpan
plait_slicer_get_value (const PlaitSlicer *slicer, guint index)
{
  return plait_span_between (plait_span_end (plait_slicer_get_name (slicer, index)) + 1,
                             slicer->ends[index]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSlicer, plait_slicer_free)
