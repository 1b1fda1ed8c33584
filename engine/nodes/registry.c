#include "engine/nodes/registry.h"

const PlaitNodeType *const *
plait_node_types (void)
{
  static const PlaitNodeType *const types[] = {
    NULL,
  };

  return types;
}
