/* A person's decisions on pairs of values: the setting "pairs".
 *
 * A decision holds for every row whose values are the same once they are made normal, as by key
 * rules. But a rejected pair whose two sides are then alike can only be about their spellings, so
 * it holds for just those. Immutable, so any thread may read it. */
#pragma once

#include "engine/nodes/common/similar/synonyms.h"
#include "engine/pipeline/node.h"
#include "engine/record/key-rules.h"

extern const PlaitSetting plait_decision_settings[];

/* The fields of the declaration, to which a type adds its help, group and condition. */
#define PLAIT_DECISIONS_SETTING                                                                    \
  .name = "pairs", .kind = PLAIT_SETTING_LIST,                                                     \
  .flags = PLAIT_SETTING_SECONDARY | PLAIT_SETTING_DECISIONS, .label = N_ ("Decisions"),           \
  .items = plait_decision_settings

/* The spelling of values that no decision singles out. */
#define PLAIT_ANY_SPELLING 0

typedef struct
{
  PlaitSpan normal_a; /* These belong to the decisions. */
  PlaitSpan normal_b;
  guint spelling_a;
  guint spelling_b;
  gboolean is_match;
} PlaitDecision;

typedef struct _PlaitDecisions PlaitDecisions;

/* Values are made normal as encoded keys (key.h), or as normal texts (words.h). Both return NULL if
 * @config has none. A pair that is both accepted and rejected is rejected. */
PlaitDecisions *plait_decisions_new_for_keys (const PlaitConfig *config, PlaitKeyRules rules);
PlaitDecisions *plait_decisions_new_for_texts (const PlaitConfig *config,
                                               const PlaitSynonyms *synonyms);
void plait_decisions_free (PlaitDecisions *decisions);

/* Whether two normal values are the same to a decision. */
gboolean
plait_decisions_are_alike (const PlaitDecisions *decisions, PlaitSpan normal, PlaitSpan other);

/* The rest take NULL for no decisions. */

/* Returns all of them in a row, and sets their @count. */
const PlaitDecision *plait_decisions_list (const PlaitDecisions *decisions, guint *count);

/* Returns those whose A is @normal, some perhaps twice, in an array for the caller to unref; or
 * NULL if there are none. */
GPtrArray *plait_decisions_find (const PlaitDecisions *decisions, PlaitSpan normal);

/* Of those that were @found: the first acceptance or NULL, and whether they rule out a B. */
const PlaitDecision *plait_decisions_find_acceptance (const GPtrArray *found);
gboolean plait_decisions_reject (const PlaitDecisions *decisions,
                                 const GPtrArray *found,
                                 PlaitSpan normal_b,
                                 guint spelling_a,
                                 guint spelling_b);

/* The number of the spelling that @row has at @paths, or PLAIT_ANY_SPELLING. */
guint plait_decisions_find_spelling (const PlaitDecisions *decisions,
                                     const GPtrArray *paths,
                                     PlaitSpan row);

/* Appends what @row has at @paths as a JSON array, which is how a decision names a row. */
void plait_decision_append_values (GString *out, const GPtrArray *paths, PlaitSpan row);
