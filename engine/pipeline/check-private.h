/* What the parts of the check share. */
#pragma once

#include "engine/pipeline/check.h"
#include "engine/pipeline/unknown-name.h"

struct _PlaitNodeCheck
{
  const PlaitPipeline *pipeline;
  const PlaitNode *node; /* Whose problems are being added; NULL for the pipeline's own. */
  GPtrArray *problems;
  const PlaitNode *holder; /* The node that runs the pipeline, or NULL. */
};

/* Whether it is still worth looking for a close name. Each search goes through all names, so
 * in a file with very many problems only the first ones get a suggestion. */
gboolean plait_check_may_suggest (const PlaitNodeCheck *check);

/* Adds @message, which it frees, as a problem of @setting that lies at @place. Both may be NULL. */
void plait_check_take_message (PlaitNodeCheck *check,
                               const char *setting,
                               const char *place,
                               char *message);

PlaitProblem *plait_check_get_last (const PlaitNodeCheck *check);

/* Gives the problem that was added last its place, and takes over its @brief wording. */
void plait_check_place_last (PlaitNodeCheck *check, const char *place, char *brief);

/* Finds the members of @object that are given twice, or are not @known, unless that is NULL.
 * @place says where the object is, and may be NULL. */
void plait_check_member_names (PlaitNodeCheck *check,
                               const char *setting,
                               const char *place,
                               PlaitSpan object,
                               PlaitNameKind kind,
                               const char *const *known);

/* Adds the problem that @value at @place is not what the phrase @wanted describes. */
void plait_check_add_wrong_kind (PlaitNodeCheck *check,
                                 const char *setting,
                                 const char *place,
                                 PlaitSpan value,
                                 const char *wanted);

/* Of the check's node. */
void plait_check_settings (PlaitNodeCheck *check);
void plait_check_wires (PlaitNodeCheck *check);

/* Of all nodes together. */
void plait_check_graph (PlaitNodeCheck *check);
void plait_check_files (PlaitNodeCheck *check);
