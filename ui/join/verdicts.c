#include "ui/join/verdicts.h"

#include "engine/pipeline/members.h"

PlaitNode *
plait_node_with_pair_verdict (const PlaitNode *node, gconstpointer pair)
{
  const PlaitPairVerdict *self = pair;

  return plait_node_with_verdict (node, self->a, self->b, self->verdict);
}

GString *
plait_node_dup_all_but_decisions (const PlaitNode *node)
{
  GString *settings = g_string_new (NULL);

  plait_build_with_member (settings, node->config.json, PLAIT_SPAN ("pairs"), PLAIT_ABSENT);
  return settings;
}
