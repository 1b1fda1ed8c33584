/* The fields that the nodes after a source name in their settings and expressions. It goes by the
 * pipeline alone, so it needs no data. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* What lies between the source and a node, from the least to the most telling. */
typedef enum
{
  PLAIT_REACH_NONE,
  PLAIT_REACH_RESHAPED, /* A node that makes fields of its own. */
  PLAIT_REACH_MIXED,    /* A node that brings in the fields of other sources. */
  PLAIT_REACH_ALONE,    /* Neither, so a field that is named there can only be the source's. */
} PlaitReach;

typedef struct
{
  char *name;
  GPtrArray *nodes; /* Those that name it. They belong to the pipeline. */
  PlaitReach reach; /* The most telling of all that do. */
} PlaitColumnUse;

typedef struct
{
  GPtrArray *list; /* Of PlaitColumnUse, without the fields that nodes are told to make. */
  GHashTable *by_folded_name;
  gboolean passes_on; /* Even a column that no node names may get to the end. */
} PlaitColumnUses;

/* @known is a set of case-folded names of columns, which tells "a.b" from the "b" within "a". */
PlaitColumnUses *
plait_column_uses_new (const PlaitPipeline *pipeline, const char *source, GHashTable *known);
void plait_column_uses_free (PlaitColumnUses *uses);

/* In any letter case, as a path finds it. NULL if no node names it. */
const PlaitColumnUse *plait_column_uses_find (const PlaitColumnUses *uses, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitColumnUses, plait_column_uses_free)
