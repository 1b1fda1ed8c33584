/* Checks a value against a subschema, and against those that it applies to the same value.
 *
 * References can bring one subschema to one value by very many ways. A verdict that was costly is
 * remembered, so the work is bounded by the schema's size times the record's. */
#include "engine/schema/breach.h"

#include <glib/gi18n.h>

#include "engine/schema/compiler.h"

/* Subschemas within each other, which bounds the stack. */
#define MAX_DEPTH 2048

#define COSTLY_STEPS 64
#define MAX_VERDICTS (1 << 18)

/* With more choices than this to explain, the reasons would only bury each other. */
#define MOST_EXPLAINED_CHOICES 4

typedef enum
{
  VERDICT_NONE,
  VERDICT_HOLDS,
  VERDICT_FAILS,
  VERDICT_EXPLAINED, /* It fails, and its breaches have been worded. */
} Verdict;

typedef struct
{
  const PlaitSubschema *subschema;
  const char *value;
} Question;

static void
forget_verdicts (PlaitSchemaChecker *checker)
{
  g_clear_pointer (&checker->judged, plait_names_free);
  g_byte_array_set_size (checker->verdicts, 0);
}

static Verdict
recall (const PlaitSchemaChecker *checker, const Question *question)
{
  PlaitSpan key = { (const char *) question, sizeof *question };
  guint number = checker->judged != NULL ? plait_names_find (checker->judged, key) : PLAIT_NO_NAME;

  return number != PLAIT_NO_NAME ? checker->verdicts->data[number] : VERDICT_NONE;
}

static void
remember (PlaitSchemaChecker *checker, const Question *question, Verdict verdict)
{
  /* Old ones are mostly on parts of the record that it has left for good. */
  if (checker->verdicts->len == MAX_VERDICTS)
    forget_verdicts (checker);
  if (checker->judged == NULL)
    checker->judged = plait_names_new ();

  guint number = plait_names_add (checker->judged,
                                  (PlaitSpan){ (const char *) question, sizeof *question });

  g_byte_array_set_size (checker->verdicts, plait_names_get_count (checker->judged));
  checker->verdicts->data[number] = (guint8) verdict;
}

void
plait_checker_give_up (PlaitSchemaChecker *checker,
                       const PlaitCheckedValue *value,
                       const char *reason)
{
  g_autofree char *subject = plait_checked_value_describe (value);

  g_free (checker->obstacle);
  /* Translators: a field, and a sentence that says why. */
  checker->obstacle = g_strdup_printf (_ ("%s could not be checked. %s"), subject, reason);
  checker->has_given_up = TRUE;
}

static void
take_step (PlaitSchemaChecker *checker)
{
  checker->n_steps++;
  checker->has_given_up |= g_cancellable_is_cancelled (checker->cancellable);
}

gboolean
plait_checker_next_child (PlaitSchemaChecker *checker,
                          const PlaitCheckedValue *parent,
                          PlaitJsonIter *iter,
                          PlaitCheckedValue *child)
{
  take_step (checker);
  if (checker->has_given_up || !plait_json_iter_next (iter))
    return FALSE;

  *child = (PlaitCheckedValue){ iter->value, parent, iter, iter->name,
                                child->parent != NULL ? child->index + 1 : 0 };
  return TRUE;
}

static gboolean
check_all (PlaitSchemaChecker *checker,
           const PlaitSubschema *subschema,
           const PlaitCheckedValue *value)
{
  gboolean holds = plait_checker_check (checker, subschema->target, value);

  for (guint i = 0; i < PLAIT_LENGTH (subschema->all_of) && plait_checker_goes_on (checker, holds);
       i++)
    holds &= plait_checker_check (checker, subschema->all_of->pdata[i], value);
  return holds;
}

/* The types that a choice names, itself or by reference. */
static guint
find_types (const PlaitSubschema *choice)
{
  while (choice->types == PLAIT_ANY_TYPE && choice->target != NULL)
    choice = choice->target;
  return choice->types;
}

static gboolean
is_candidate (const PlaitSubschema *choice, const PlaitCheckedValue *value)
{
  PlaitKind kind = plait_json_kind (value->json);

  return (find_types (choice) &
          (PLAIT_TYPE_BIT (kind) | (kind == PLAIT_KIND_NUMBER ? PLAIT_INTEGER_BIT : 0))) != 0;
}

/* Only the choices for the value's type are of interest, and in "this or null" there is just one.
 */
static gboolean
explain_choices (PlaitSchemaChecker *checker,
                 const PlaitSubschema *subschema,
                 const GPtrArray *choices,
                 const PlaitCheckedValue *value)
{
  guint outer_choice = checker->choice;
  guint n_candidates = 0;
  guint types = 0;

  for (guint i = 0; i < choices->len; i++)
    {
      n_candidates += is_candidate (choices->pdata[i], value);
      types |= find_types (choices->pdata[i]);
    }

  if (n_candidates == 0)
    return PLAIT_BREACH (checker, TYPE, subschema, value, .types = types);
  if (n_candidates > 1)
    PLAIT_BREACH (checker, NO_CHOICE, subschema, value);
  if (n_candidates > (outer_choice == 0 ? MOST_EXPLAINED_CHOICES : 1))
    return FALSE;

  for (guint i = 0; i < choices->len; i++)
    {
      checker->choice = n_candidates > 1 ? i + 1 : outer_choice;
      if (is_candidate (choices->pdata[i], value))
        plait_checker_check (checker, choices->pdata[i], value);
    }

  checker->choice = outer_choice;
  return FALSE;
}

static gboolean
check_choices (PlaitSchemaChecker *checker,
               const PlaitSubschema *subschema,
               const GPtrArray *choices,
               const PlaitCheckedValue *value)
{
  guint enough = choices == subschema->one_of ? 2 : 1;
  guint n_fitting = 0;

  for (guint i = 0; i < choices->len && n_fitting < enough; i++)
    n_fitting += plait_checker_test (checker, choices->pdata[i], value);

  if (n_fitting == 0)
    return !checker->is_quiet && explain_choices (checker, subschema, choices, value);
  return n_fitting == 1 || PLAIT_BREACH (checker, MANY_CHOICES, subschema, value);
}

static gboolean
check_logic (PlaitSchemaChecker *checker,
             const PlaitSubschema *subschema,
             const PlaitCheckedValue *value)
{
  gboolean holds = TRUE;

  if (subschema->any_of != NULL)
    holds &= check_choices (checker, subschema, subschema->any_of, value);
  if (subschema->one_of != NULL)
    holds &= check_choices (checker, subschema, subschema->one_of, value);
  if (subschema->negated != NULL && plait_checker_test (checker, subschema->negated, value))
    holds = PLAIT_BREACH (checker, NEGATED, subschema, value);
  if (subschema->condition != NULL)
    holds &= plait_checker_check (checker,
                                  plait_checker_test (checker, subschema->condition, value)
                                      ? subschema->then
                                      : subschema->otherwise,
                                  value);
  return holds;
}

static gboolean
check_keywords (PlaitSchemaChecker *checker,
                const PlaitSubschema *subschema,
                const PlaitCheckedValue *value)
{
  static PlaitKeywordCheck *const checks[] = {
    plait_check_type, plait_check_scalars, plait_check_array,       plait_check_object,
    check_all,        check_logic,         plait_check_unevaluated,
  };
  gboolean holds = TRUE;

  checker->depth++;
  for (guint i = 0; i < G_N_ELEMENTS (checks) && plait_checker_goes_on (checker, holds); i++)
    holds &= checks[i](checker, subschema, value);
  checker->depth--;
  return holds;
}

gboolean
plait_checker_check (PlaitSchemaChecker *checker,
                     const PlaitSubschema *subschema,
                     const PlaitCheckedValue *value)
{
  if (subschema == NULL)
    return TRUE;

  Question question = { subschema, value->json.data };
  Verdict verdict = recall (checker, &question);
  guint64 first_step = checker->n_steps;

  take_step (checker);
  if (verdict != VERDICT_NONE && (verdict != VERDICT_FAILS || checker->is_quiet))
    return verdict == VERDICT_HOLDS;

  if (checker->depth >= MAX_DEPTH)
    plait_checker_give_up (checker, value, _ ("It is nested too deeply for this schema."));

  gboolean holds = check_keywords (checker, subschema, value);

  if (checker->n_steps - first_step > COSTLY_STEPS && !checker->has_given_up)
    remember (checker, &question,
              holds               ? VERDICT_HOLDS
              : checker->is_quiet ? VERDICT_FAILS
                                  : VERDICT_EXPLAINED);
  return holds;
}

gboolean
plait_checker_test (PlaitSchemaChecker *checker,
                    const PlaitSubschema *subschema,
                    const PlaitCheckedValue *value)
{
  gboolean was_quiet = checker->is_quiet;

  checker->is_quiet = TRUE;

  gboolean holds = plait_checker_check (checker, subschema, value);

  checker->is_quiet = was_quiet;
  return holds;
}

PlaitSchemaChecker *
plait_schema_checker_new (const PlaitSchema *schema)
{
  PlaitSchemaChecker *checker = g_new0 (PlaitSchemaChecker, 1);

  checker->whole = schema->subschemas->pdata[0];
  checker->cancellable = g_cancellable_get_current ();
  checker->matcher = plait_regex_matcher_new (checker->cancellable);
  checker->scratch = g_string_new (NULL);
  checker->verdicts = g_byte_array_new ();
  return checker;
}

void
plait_schema_checker_free (PlaitSchemaChecker *checker)
{
  forget_verdicts (checker);
  g_byte_array_unref (checker->verdicts);
  g_string_free (checker->scratch, TRUE);
  plait_regex_matcher_free (checker->matcher);
  g_free (checker->obstacle);
  g_free (checker);
}

gboolean
plait_schema_checker_accepts (PlaitSchemaChecker *checker, PlaitSpan record)
{
  if (checker->judged != NULL)
    forget_verdicts (checker);
  g_clear_pointer (&checker->obstacle, g_free);
  checker->has_given_up = FALSE;
  checker->n_records++;
  return plait_checker_test (checker, checker->whole, &(PlaitCheckedValue){ .json = record }) &&
         !checker->has_given_up;
}

gboolean
plait_schema_checker_explain (PlaitSchemaChecker *checker, PlaitSpan record, GString *message)
{
  g_autoptr (PlaitNames) breaches = plait_names_new ();

  checker->breaches = breaches;
  checker->has_given_up = FALSE;
  checker->wants_no_text = FALSE;
  plait_checker_check (checker, checker->whole, &(PlaitCheckedValue){ .json = record });
  checker->breaches = NULL;

  for (guint i = 0; i < plait_names_get_count (breaches); i++)
    g_string_append_printf (message, "%s ", plait_names_get (breaches, i).data);
  if (checker->obstacle != NULL)
    g_string_append_printf (message, "%s ", checker->obstacle);
  return checker->wants_no_text;
}
