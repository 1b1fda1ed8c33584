/* What the files of the merge node share: its methods, and the behaviour of each. */
#pragma once

#include "engine/nodes/common/sides.h"
#include "engine/run/stage.h"

/* In the order of the method setting's choices. */
typedef enum
{
  PLAIT_MERGE_INNER_JOIN,
  PLAIT_MERGE_LEFT_JOIN,
  PLAIT_MERGE_RIGHT_JOIN,
  PLAIT_MERGE_OUTER_JOIN,
  PLAIT_MERGE_UNION,
  PLAIT_MERGE_COMBINE,
  PLAIT_MERGE_INSERT_AT,
  PLAIT_MERGE_POSITION_JOIN,
  PLAIT_MERGE_CROSS_JOIN,
  PLAIT_MERGE_ROWS, /* This one and the rest take many inputs. */
  PLAIT_MERGE_COLUMNS,
  PLAIT_MERGE_INTERLEAVE,
  PLAIT_MERGE_PRIORITY,
  PLAIT_MERGE_CUSTOM,
} PlaitMergeMethod;

extern const PlaitChoice plait_merge_methods[];
extern const PlaitSetting plait_merge_settings[];

extern const PlaitBehaviour plait_join_behaviour;
extern const PlaitBehaviour plait_union_behaviour;
extern const PlaitBehaviour plait_combine_behaviour;
extern const PlaitBehaviour plait_insert_at_behaviour;
extern const PlaitBehaviour plait_stack_behaviour;
extern const PlaitBehaviour plait_align_behaviour;
extern const PlaitBehaviour plait_interleave_behaviour;
extern const PlaitBehaviour plait_priority_behaviour;
extern const PlaitBehaviour plait_custom_behaviour;
