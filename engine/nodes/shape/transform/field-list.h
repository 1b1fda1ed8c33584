/* Paths, made ready to be kept or removed in record after record. A list is immutable. */
#pragma once

#include "engine/record/names.h"
#include "engine/record/path.h"

typedef struct
{
  GPtrArray *paths;    /* In the order given, each once. */
  GPtrArray *removals; /* The same, such that removing one does not renumber those that follow. */

  /* If every path is a single name, the names, numbered as @paths. A wide record can then be dealt
   * with in one pass. Otherwise NULL. */
  PlaitNames *names;
} PlaitFieldList;

/* The PlaitPaths in @paths must outlive the list. */
PlaitFieldList *plait_field_list_new (const GPtrArray *paths);
void plait_field_list_free (PlaitFieldList *list);
