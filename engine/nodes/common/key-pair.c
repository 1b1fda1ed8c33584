#include "engine/nodes/common/key-pair.h"

#include <glib/gi18n.h>

const char *const plait_key_pair_settings[] = { "keys_a", "keys_b" };

PlaitSpan
plait_key_pair_default_b (const PlaitConfig *config)
{
  return plait_config_get (config, "keys_a");
}

void
plait_key_pair_check (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) keys_a = plait_config_dup_texts (&node->config, "keys_a");
  g_auto (GStrv) keys_b = plait_config_dup_texts (&node->config, "keys_b");

  if (keys_a[0] != NULL && g_strv_length (keys_a) != g_strv_length (keys_b))
    plait_node_check_add (
        check, "keys_b",
        _ ("‘keys_a’ and ‘keys_b’ have different lengths (%u and %u). Give each key field of A "
           "one of B to pair with."),
        g_strv_length (keys_a), g_strv_length (keys_b));
}
