#include "engine/base/answers.h"

static void
free_answer (gpointer data)
{
  PlaitAnswer *answer = data;

  g_free (answer->label);
  g_free (answer->settings);
  g_free (answer);
}

void
plait_answers_add (GPtrArray **answers, const char *label, const char *settings)
{
  PlaitAnswer *answer = g_new (PlaitAnswer, 1);

  *answer = (PlaitAnswer){ g_strdup (label), g_strdup (settings) };
  if (*answers == NULL)
    *answers = g_ptr_array_new_with_free_func (free_answer);
  g_ptr_array_add (*answers, answer);
}

GPtrArray *
plait_answers_copy (const GPtrArray *answers)
{
  GPtrArray *copy = NULL;

  for (guint i = 0; answers != NULL && i < answers->len; i++)
    {
      const PlaitAnswer *answer = g_ptr_array_index (answers, i);

      plait_answers_add (&copy, answer->label, answer->settings);
    }
  return copy;
}
