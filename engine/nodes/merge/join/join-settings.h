/* The settings that the joins share, and what is wrong with them beyond their declarations. */
#pragma once

#include "engine/pipeline/node.h"

typedef enum
{
  PLAIT_MATCH_EXACT,
  PLAIT_MATCH_NEAREST,
  PLAIT_MATCH_RANGE,
  PLAIT_MATCH_SIMILAR,
} PlaitMatch;

typedef enum
{
  PLAIT_DIRECTION_BEFORE,
  PLAIT_DIRECTION_AFTER,
  PLAIT_DIRECTION_EITHER,
} PlaitDirection;

typedef enum
{
  PLAIT_PARTNERS_ALL,
  PLAIT_PARTNERS_FIRST,
  PLAIT_PARTNERS_LAST,
  PLAIT_PARTNERS_COLLECT,
  PLAIT_PARTNERS_ONCE,
} PlaitPartners;

#define PLAIT_WHEN_KEYED                                                                           \
  PLAIT_WHEN ("method", "inner_join", "left_join", "right_join", "outer_join")

extern const PlaitSetting plait_join_settings[];

/* Those of them that say what makes a match. */
extern const PlaitSetting plait_match_settings[];

/* PLAIT_MATCH_EXACT for a join that has no such setting. */
PlaitMatch plait_config_get_match (const PlaitConfig *config);

/* What the join matches on, for its card, or NULL. The caller frees it. */
char *plait_match_summarise (const PlaitConfig *config);
void plait_match_check (const PlaitNode *node, PlaitNodeCheck *check);
