/* An explanation in the words that the editor and the command line share. They are translated, and
 * hold no control characters. The caller frees each result that is not const. */
#pragma once

#include "engine/explain/explanation.h"

/* "812 rows out", and "many to one"; the second is NULL where nothing matches. */
char *plait_explanation_describe_size (const PlaitExplanation *explanation);
const char *plait_forecast_describe_cardinality (const PlaitForecast *forecast);

/* Both together: "812 rows out, many to one". */
char *plait_explanation_describe_outcome (const PlaitExplanation *explanation);

/* A heading and some sentences on why the join should not be run as it is. Both are NULL if it
 * neither explodes nor breaks its cardinality. */
char *plait_explanation_name_danger (const PlaitExplanation *explanation);
char *plait_explanation_describe_danger (const PlaitExplanation *explanation);

/* A sentence for a join that has a condition, else NULL. */
const char *plait_explanation_describe_caveat (const PlaitExplanation *explanation);

/* "14 more rows match if letter case is ignored" */
char *plait_fix_describe (const PlaitFix *fix);

/* "“alfki” in A, “ALFKI” in B. The result would have 826 rows." */
char *plait_fix_describe_effect (const PlaitFix *fix);

/* "customer = id", or just "id" where both sides call it that. */
char *plait_suggestion_describe (const PlaitSuggestion *suggestion);

/* "812 of 830 rows match" */
char *plait_suggestion_describe_matches (const PlaitSuggestion *suggestion);

/* "In all, A has 30 unmatched keys and B has 2." */
char *plait_forecast_describe_unmatched_keys (const PlaitForecast *forecast);

/* Sentences that say that only a sample was looked at, or else NULL. */
const char *plait_explanation_describe_key_sample (const PlaitExplanation *explanation);
char *plait_explanation_describe_miss_sample (const PlaitExplanation *explanation);

/* "14 more rows match by similar text", or NULL if that is not on offer. */
char *plait_explanation_describe_similar_gain (const PlaitExplanation *explanation);

/* A sentence for a similar join, else NULL. */
char *plait_explanation_describe_threshold (const PlaitExplanation *explanation);
