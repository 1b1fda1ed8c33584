/* Splits objects into their members, one object after another. Records mostly have the same names
 * in the same order, and it says when they do, so that what is worked out from names can be kept.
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
} PlaitSplitter;

PlaitSplitter *plait_splitter_new (void);
void plait_splitter_free (PlaitSplitter *splitter);

/* The spans that it then gives point into @object. */
void plait_splitter_split (PlaitSplitter *splitter, PlaitSpan object);

/* Its name, colon and value. */
static inline PlaitSpan
plait_splitter_get_member (const PlaitSplitter *splitter, guint index)
{
  const char *before = index > 0 ? splitter->ends[index - 1] : splitter->start;

  return plait_span_between (before + 1, splitter->ends[index]);
}

/* As JSON, quotes and all. */
static inline PlaitSpan
plait_splitter_get_name (const PlaitSplitter *splitter, guint index)
{
  gsize start = index > 0 ? splitter->name_ends[index - 1] : 0;

  return (PlaitSpan){ plait_splitter_get_member (splitter, index).data,
                      splitter->name_ends[index] - start };
}

static inline PlaitSpan
plait_splitter_get_value (const PlaitSplitter *splitter, guint index)
{
  return plait_span_between (plait_span_end (plait_splitter_get_name (splitter, index)) + 1,
                             splitter->ends[index]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSplitter, plait_splitter_free)
