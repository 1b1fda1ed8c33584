/* Finds the fixes that are about dates: the rule "dates", and a source's format for dates that
 * could be read either way.
 *
 * Either can part keys that other rules bring together, as 1/13/2026 and 11/3/2026 are without
 * their punctuation. So neither can be studied within the families of a key table. Instead, where
 * the keys have dates, each is a trial in which the distinct keys are encoded and counted afresh.
 */
#pragma once

#include "engine/explain/fixes.h"
#include "engine/explain/key-counter.h"

typedef struct _PlaitDateTrials PlaitDateTrials;

/* All must outlive it. @counter, @forecaster and @finder are those of the join as it is. */
PlaitDateTrials *plait_date_trials_new (PlaitStage *stage,
                                        PlaitKeyCounter *counter,
                                        const PlaitForecaster *forecaster,
                                        PlaitFixFinder *finder);
void plait_date_trials_free (PlaitDateTrials *trials);

/* Give it all the rows that the counter gets, in the same order. */
gboolean plait_date_trials_add_rows (PlaitDateTrials *trials,
                                     guint side,
                                     const PlaitBatch *rows,
                                     guint64 position,
                                     GError **error);

/* Then give it each table that the forecaster gets, and let it choose its trials. If there are any,
 * it will need more rounds of the counter. */
void plait_date_trials_add_table (PlaitDateTrials *trials, const PlaitKeyTable *table);
void plait_date_trials_choose (PlaitDateTrials *trials);
gboolean plait_date_trials_are_due (const PlaitDateTrials *trials);

/* A step, which is done when they have all been made. The finder then knows what "dates" gains. */
PlaitStep plait_date_trials_step (PlaitDateTrials *trials, GError **error);

/* Puts the PlaitFixes that set formats in their places among @fixes. */
void plait_date_trials_finish (const PlaitDateTrials *trials, GArray *fixes);
