/* What the parts that check a record share. Private to this folder.
 *
 * Each check returns whether the value holds. It runs either quietly, and stops at the first
 * breach, or to explain, and goes on to word them all. */
#pragma once

#include "engine/schema/schema.h"
#include "engine/schema/subschema.h"

/* A value in the record, which lives on the stack. */
typedef struct PlaitCheckedValue
{
  PlaitSpan json;
  const struct PlaitCheckedValue *parent; /* NULL for the record. */
  const PlaitJsonIter *outer;             /* What gave it, or NULL. */
  PlaitSpan name;                         /* As JSON; absent for an element. */
  gsize index;
} PlaitCheckedValue;

struct _PlaitSchemaChecker
{
  const PlaitSubschema *whole;
  GCancellable *cancellable;
  PlaitRegexMatcher *matcher;
  GString *scratch; /* Any check may overwrite it. */

  guint64 n_records; /* That it has been given. */
  guint depth;
  guint64 n_steps;
  gboolean has_given_up;
  char *obstacle; /* A sentence that says why, or NULL. */

  /* The verdicts on this record that were costly to reach, by subschema and value. */
  PlaitNames *judged; /* NULL until there is one. */
  GByteArray *verdicts;

  PlaitNames *breaches; /* Their sentences, once it explains. NULL before. */
  gboolean is_quiet;
  guint choice; /* The branch of "anyOf" or "oneOf" that is being explained, from 1; or 0. */
  gboolean wants_no_text;
};

static inline gboolean
plait_checker_goes_on (const PlaitSchemaChecker *checker, gboolean holds)
{
  return (holds || !checker->is_quiet) && !checker->has_given_up;
}

/* Moves @child, which starts as zeros, to the next member or element of @parent. */
gboolean plait_checker_next_child (PlaitSchemaChecker *checker,
                                   const PlaitCheckedValue *parent,
                                   PlaitJsonIter *iter,
                                   PlaitCheckedValue *child);

/* A NULL @subschema holds. The second is always quiet. */
gboolean plait_checker_check (PlaitSchemaChecker *checker,
                              const PlaitSubschema *subschema,
                              const PlaitCheckedValue *value);
gboolean plait_checker_test (PlaitSchemaChecker *checker,
                             const PlaitSubschema *subschema,
                             const PlaitCheckedValue *value);

/* These check some of the keywords of @subschema. */
typedef gboolean PlaitKeywordCheck (PlaitSchemaChecker *checker,
                                    const PlaitSubschema *subschema,
                                    const PlaitCheckedValue *value);

PlaitKeywordCheck plait_check_type;
PlaitKeywordCheck plait_check_scalars;
PlaitKeywordCheck plait_check_array;
PlaitKeywordCheck plait_check_object;
PlaitKeywordCheck plait_check_unevaluated;

gboolean plait_check_count (PlaitSchemaChecker *checker,
                            const PlaitSubschema *subschema,
                            const PlaitCheckedValue *value,
                            PlaitCounted counted,
                            guint64 count);

/* Whether @pattern matches the JSON @text, which is @value or its name. */
gboolean plait_checker_matches (PlaitSchemaChecker *checker,
                                const PlaitSchemaPattern *pattern,
                                const PlaitCheckedValue *value,
                                PlaitSpan text);

/* Ends the check of this record, which is then refused for the @reason, a translated sentence. */
void plait_checker_give_up (PlaitSchemaChecker *checker,
                            const PlaitCheckedValue *value,
                            const char *reason);
