#include "engine/expr/condition-index.h"

#include "engine/expr/evaluator.h"
#include "engine/expr/function.h"
#include "engine/record/names.h"

/* Trying so few conditions is as quick as looking them up. */
#define FEW_CONDITIONS 4

/* The conditions that start by testing one subject. */
typedef struct
{
  const PlaitExpression *expression; /* The first of them, which holds @term. */
  const PlaitTerm *term;
  PlaitConstantSet *constants;
  GArray *places;
} Subject;

struct _PlaitConditionIndex
{
  GPtrArray *subjects;
  GArray *others; /* The places of the conditions that are always tried. */
};

static void
subject_free (gpointer data)
{
  Subject *subject = data;

  plait_constant_set_free (subject->constants);
  g_array_unref (subject->places);
  g_free (subject);
}

/* Returns the "=" or "in" with constants whose being false makes @term false, or NULL. */
static const PlaitTerm *
find_test (const PlaitTerm *term, GString *scratch)
{
  if (term->kind == PLAIT_TERM_IN)
    return term->variables->len == 0 ? term : NULL;
  if (term->kind != PLAIT_TERM_LOGIC && term->kind != PLAIT_TERM_COMPARE)
    return NULL;

  const PlaitTerm *second = plait_term_get_operand (term, 1);

  if (second->joined_by == PLAIT_TOKEN_AND)
    return find_test (plait_term_get_operand (term, 0), scratch);
  if (second->joined_by == PLAIT_TOKEN_EQUAL &&
      !plait_span_is_absent (plait_term_get_constant (second, scratch)))
    return term;
  return NULL;
}

/* Terms that are written alike get the same bytes. */
static void
append_spelling (const PlaitTerm *term, GString *out)
{
  g_string_append_printf (out, "%d %s %s ", term->kind,
                          term->field != NULL ? term->field->text : "",
                          term->function != NULL ? term->function->info.name : "");
  plait_append (out, term->literal);
  for (guint i = 0; term->paths != NULL && i < term->paths->len; i++)
    {
      const PlaitPath *path = term->paths->pdata[i];

      g_string_append_printf (out, ".*.%s", path != NULL ? path->text : "");
    }

  for (guint i = 0; i < term->operands->len; i++)
    {
      g_string_append_printf (out, "\n%d ", plait_term_get_operand (term, i)->joined_by);
      append_spelling (plait_term_get_operand (term, i), out);
    }
  g_string_append_c (out, '\0');
}

static void
add_condition (PlaitConditionIndex *index,
               PlaitNames *spellings,
               const PlaitExpression *condition,
               guint place)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  const PlaitTerm *test = condition != NULL ? find_test (condition->root, scratch) : NULL;

  if (test == NULL)
    {
      g_array_append_val (index->others, place);
      return;
    }

  append_spelling (plait_term_get_operand (test, 0), g_string_truncate (scratch, 0));

  guint number = plait_names_add (spellings, plait_span_of_string (scratch));

  if (number == index->subjects->len)
    {
      Subject first = { condition, plait_term_get_operand (test, 0), plait_constant_set_new (),
                        g_array_new (FALSE, FALSE, sizeof (guint)) };

      g_ptr_array_add (index->subjects, g_memdup2 (&first, sizeof first));
    }

  Subject *subject = index->subjects->pdata[number];

  g_array_append_val (subject->places, place);
  for (guint i = 1; i < test->operands->len; i++)
    plait_constant_set_add (subject->constants,
                            plait_term_get_constant (plait_term_get_operand (test, i), scratch),
                            place);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (*(const guint *) a, *(const guint *) b);
}

PlaitConditionIndex *
plait_condition_index_new (const GPtrArray *conditions)
{
  PlaitConditionIndex *index = g_new (PlaitConditionIndex, 1);
  g_autoptr (PlaitNames) spellings = plait_names_new ();

  index->subjects = g_ptr_array_new_with_free_func (subject_free);
  index->others = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < conditions->len; i++)
    add_condition (index, spellings, conditions->pdata[i], i);

  for (guint i = index->subjects->len; i-- > 0;)
    {
      const GArray *places = ((const Subject *) index->subjects->pdata[i])->places;

      if (places->len > FEW_CONDITIONS)
        continue;

      g_array_append_vals (index->others, places->data, places->len);
      g_ptr_array_remove_index_fast (index->subjects, i);
    }

  g_array_sort (index->others, compare_places);
  return index;
}

void
plait_condition_index_free (PlaitConditionIndex *index)
{
  g_ptr_array_unref (index->subjects);
  g_array_unref (index->others);
  g_free (index);
}

static void
find_by_subject (const Subject *subject, PlaitEvaluator *evaluator, GArray *places)
{
  gboolean is_in_turn = evaluator->is_in_turn;

  plait_evaluator_begin (evaluator, subject->expression);

  /* An earlier condition may take the record, so its dates may set no precedent here. */
  evaluator->is_in_turn = FALSE;
  PlaitSpan value = plait_evaluate (evaluator, subject->term);
  evaluator->is_in_turn = is_in_turn;

  /* Whichever of them is tried first meets the error again. */
  g_clear_error (&evaluator->error);
  if (plait_span_is_absent (value) ||
      !plait_constant_set_find (subject->constants,
                                plait_value_is_null (value) ? PLAIT_EMPTY_TEXT : value,
                                &plait_term_get_column (subject->term)->type,
                                plait_evaluator_take_buffer (evaluator), places))
    g_array_append_vals (places, subject->places->data, subject->places->len);
}

void
plait_condition_index_find (const PlaitConditionIndex *index,
                            PlaitEvaluator *evaluator,
                            GArray *places)
{
  guint count = 0;

  g_array_append_vals (g_array_set_size (places, 0), index->others->data, index->others->len);
  for (guint i = 0; i < index->subjects->len; i++)
    find_by_subject (index->subjects->pdata[i], evaluator, places);
  if (places->len == index->others->len)
    return;

  /* A list may have a value twice. */
  g_array_sort (places, compare_places);
  guint *sorted = &g_array_index (places, guint, 0);
  for (guint i = 0; i < places->len; i++)
    if (count == 0 || sorted[i] != sorted[count - 1])
      sorted[count++] = sorted[i];
  g_array_set_size (places, count);
}
