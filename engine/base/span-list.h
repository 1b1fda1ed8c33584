/* A list of byte strings that share one buffer, such as the keys of a batch. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  GString *bytes;   /* Append one item's bytes here, then end the item. */
  PlaitSpan *items; /* They can be read once the last has ended. */
  gsize count;

  /*< private >*/
  gsize n_ended;
  gsize ended_bytes;
} PlaitSpanList;

/* For exactly @count items. */
PlaitSpanList *plait_span_list_new (gsize count);
void plait_span_list_free (PlaitSpanList *list);

void plait_span_list_end_item (PlaitSpanList *list);

/* Takes back the present item's bytes, and ends it as an absent one. */
void plait_span_list_skip_item (PlaitSpanList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSpanList, plait_span_list_free)
