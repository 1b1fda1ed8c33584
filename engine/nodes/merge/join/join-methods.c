/* The joins' descriptors. They share their settings and their behaviour, and differ in how they
 * find partners and in which unmatched rows they keep. */
#include "engine/nodes/merge/join/join.h"

static void
check (const PlaitNode *node, PlaitNodeCheck *found)
{
  const PlaitConfig *config = &node->config;

  plait_match_check (node, found);
  if (plait_config_get_choice (config, "partners") == PLAIT_PARTNERS_COLLECT &&
      !plait_config_is_set (config, "insertion_key"))
    plait_node_check_add (
        found, "insertion_key",
        _ ("To collect the partners in an array, give it a name in ‘insertion_key’."));
}

/* The fields that every join's descriptor has. */
#define JOIN_FIELDS                                                                                \
  .settings = plait_join_settings, .summarise = plait_match_summarise, .check = check,             \
  .get_origin_rule = plait_new_field_get_origin_rule,                                              \
  .behaviour = { sizeof (PlaitJoin), plait_join_start, plait_join_step, plait_join_clear, NULL }

const PlaitMergeMethod plait_inner_join_method = {
  .name = "inner_join",
  .label = N_ ("Inner join"),
  .help = N_ ("Keeps the rows found in both inputs. The others leave by Fail."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_left_join_method = {
  .name = "left_join",
  .label = N_ ("Left join"),
  .help = N_ ("Keeps every row of A, with its match from B where there is one."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, A), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched[PLAIT_A] = TRUE },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_right_join_method = {
  .name = "right_join",
  .label = N_ ("Right join"),
  .help = N_ ("Keeps every row of B, with its match from A where there is one."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, B), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched[PLAIT_B] = TRUE },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_outer_join_method = {
  .name = "outer_join",
  .label = N_ ("Outer join"),
  .help = N_ ("Keeps every row of both inputs, matched where they can be."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, A), PLAIT_SHAPE (DISC, B), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched = { TRUE, TRUE } },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_position_join_method = {
  .name = "position_join",
  .label = N_ ("Position join"),
  .help =
      N_ ("Joins the first row of A with the first of B, the second with the second, and so on."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, PLAIN, 24, 7, 44, 7),
                            PLAIT_SHAPE (LINE, PLAIN, 24, 19, 44, 19),
                            PLAIT_SHAPE (LINE, PLAIN, 24, 31, 44, 31),
                            PLAIT_SHAPE (BLOCK, A, 5, 3, 20, 8),
                            PLAIT_SHAPE (BLOCK, A, 5, 15, 20, 8),
                            PLAIT_SHAPE (BLOCK, A, 5, 27, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 3, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 15, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 27, 20, 8)),
  .join = { .matcher = &plait_position_matcher },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_cross_join_method = {
  .name = "cross_join",
  .label = N_ ("Cross join"),
  .help = N_ ("Joins every row of A with every row of B."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, PLAIN, 20, 9, 48, 9),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 9, 48, 29),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 29, 48, 9),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 29, 48, 29),
                            PLAIT_SHAPE (BLOCK, A, 5, 4, 16, 10),
                            PLAIT_SHAPE (BLOCK, A, 5, 24, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 47, 4, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 47, 24, 16, 10)),
  .join = { .matcher = &plait_every_pair_matcher },
  JOIN_FIELDS,
};
