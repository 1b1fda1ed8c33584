/* Parts a record into the fields that stay and those that are unpivoted. */
#pragma once

#include "engine/record/names.h"
#include "engine/record/slicer.h"
#include "engine/record/tree.h"

/* It owns nothing. */
typedef struct
{
  const GPtrArray *paths;
  gboolean keeps_paths; /* They name the fields that stay, or hold what does. */

  /* NULL, or the whole name of each of the paths, if any is within a field. */
  const GPtrArray *flat_paths;

  const char *name_field;
  const char *value_field;
  const PlaitNames *reserved; /* Names that are in use even if a record lacks them. */

  /* The columns of a table that are unpivoted, named as JSON. A row that lacks one, as it does an
   * empty cell of a workbook, has null there. */
  const PlaitNames *columns;
} PlaitUnpivotPlan;

/* Holds scratch space, so each thread needs its own. */
typedef struct
{
  /* Of the record that was cut last. */
  guint count;     /* Of its fields that are unpivoted. */
  GString *head;   /* An open object of the others, up to the colon of the name's field. */
  GString *middle; /* From after the name up to the colon of the value's field. */

  /*< private >*/
  const PlaitUnpivotPlan *plan;
  PlaitSlicer *slicer;
  GArray *staying;     /* Indexes of members, */
  GArray *unpivoted;   /* and past those, of the plan's columns. */
  GString *name_field; /* As JSON. */
  PlaitTree *tree;
  GString *flat;
} PlaitUnpivoter;

/* @plan must outlive it. */
PlaitUnpivoter *plait_unpivoter_new (const PlaitUnpivotPlan *plan);
void plait_unpivoter_free (PlaitUnpivoter *unpivoter);

void plait_unpivoter_cut (PlaitUnpivoter *unpivoter, PlaitSpan object);

/* Of the unpivoted field at @index, as JSON. */
PlaitSpan plait_unpivoter_get_name (const PlaitUnpivoter *unpivoter, guint index);
PlaitSpan plait_unpivoter_get_value (const PlaitUnpivoter *unpivoter, guint index);

/* Adds the plain names of the fields that stay. */
void plait_unpivoter_add_staying (const PlaitUnpivoter *unpivoter, PlaitNames *names);

/* Appends a record of the fields that stay, with @name and @value, which are JSON. */
static inline void
plait_unpivoter_append (const PlaitUnpivoter *unpivoter,
                        PlaitSpan name,
                        PlaitSpan value,
                        GString *out)
{
  plait_append (out, plait_span_of_string (unpivoter->head));
  plait_append (out, name);
  plait_append (out, plait_span_of_string (unpivoter->middle));
  plait_append (out, value);
  g_string_append_c (out, '}');
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitUnpivoter, plait_unpivoter_free)
