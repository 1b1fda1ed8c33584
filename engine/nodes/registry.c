#include "engine/nodes/registry.h"

extern const PlaitNodeType plait_source_type;
extern const PlaitNodeType plait_sink_type;
extern const PlaitNodeType plait_tap_type;
extern const PlaitNodeType plait_merge_type;
extern const PlaitNodeType plait_compare_type;
extern const PlaitNodeType plait_filter_type;
extern const PlaitNodeType plait_route_type;
extern const PlaitNodeType plait_branch_type;
extern const PlaitNodeType plait_split_type;
extern const PlaitNodeType plait_batch_type;
extern const PlaitNodeType plait_transform_type;
extern const PlaitNodeType plait_dedupe_type;
extern const PlaitNodeType plait_sort_type;
extern const PlaitNodeType plait_group_type;

const PlaitNodeType *const *
plait_node_types (void)
{
  /* clang-format off */
  static const PlaitNodeType *const types[] = {
    &plait_source_type,
    &plait_sink_type,
    &plait_tap_type,
    &plait_merge_type,
    &plait_compare_type,
    &plait_filter_type,
    &plait_route_type,
    &plait_branch_type,
    &plait_split_type,
    &plait_batch_type,
    &plait_transform_type,
    &plait_dedupe_type,
    &plait_sort_type,
    &plait_group_type,
    NULL,
  };
  /* clang-format on */

  return types;
}
