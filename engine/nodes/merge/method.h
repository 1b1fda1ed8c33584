/* A merge method is one constant descriptor, beside its code and listed in meson.build. The merge
 * node's ports, checks, dialog, schema and reference follow from it. */
#pragma once

#include "engine/nodes/common/sides.h"
#include "engine/run/stage.h"

/* The headings that a method's settings may stand under. */
#define PLAIT_INPUT_GROUP N_ ("Input")
#define PLAIT_MATCH_GROUP N_ ("Match on")
#define PLAIT_OUTPUT_GROUP N_ ("Output")

typedef struct _PlaitMatcher PlaitMatcher;

typedef enum
{
  PLAIT_MERGE_A_AND_B,
  PLAIT_MERGE_ONLY_A,
  PLAIT_MERGE_MANY,
  PLAIT_MERGE_ONE_OR_MORE,
  PLAIT_MERGE_FAN_IN, /* Many, which must all carry the same schema. */
} PlaitMergeInputs;

typedef struct
{
  const char *name;
  const char *label;
  const char *help;
  const PlaitDiagramShape *diagram; /* NULL for a plain one. */
  PlaitMergeInputs inputs;
  const PlaitSetting *settings; /* In the order that they are saved. May be NULL. */

  /* What its card says after its label: the value of a setting, or a text that the caller frees.
   * Both, and that text, may be NULL. */
  const char *summary_setting;
  char *(*summarise) (const PlaitConfig *config);

  /* As in PlaitNodeType. Both may be NULL. */
  void (*check) (const PlaitNode *node, PlaitNodeCheck *check);
  void (*get_origin_rule) (const PlaitConfig *config, PlaitOriginRule *rule);

  PlaitBehaviour behaviour;

  /* What tells the joins apart. No other method has a matcher. */
  struct
  {
    const PlaitMatcher *matcher;
    gboolean keeps_unmatched[PLAIT_N_SIDES];
  } join;
} PlaitMergeMethod;

extern const PlaitNodeType plait_merge_type;

/* Static, in the order of the choices, and ends in NULL. */
const PlaitMergeMethod *const *plait_merge_methods (void);

/* The method that a merge node's @config names, or else the default. */
const PlaitMergeMethod *plait_merge_get_method (const PlaitConfig *config);
