#include "engine/base/answers.h"

static void
free_answer (gpointer data)
{
  PlaitAnswer *answer = data;

  g_free (answer->label);
  g_free (answer->settings);
  g_free (answer->sample);
  g_free (answer->others);
  g_free (answer->port);
  g_free (answer);
}

PlaitAnswer *
plait_answers_add (GPtrArray **answers, const char *label, const char *settings)
{
  PlaitAnswer *answer = g_new (PlaitAnswer, 1);

  *answer = (PlaitAnswer){ .label = g_strdup (label), .settings = g_strdup (settings) };
  if (*answers == NULL)
    *answers = g_ptr_array_new_with_free_func (free_answer);
  g_ptr_array_add (*answers, answer);
  return answer;
}

GPtrArray *
plait_answers_copy (const GPtrArray *answers)
{
  GPtrArray *copy = NULL;

  for (guint i = 0; answers != NULL && i < answers->len; i++)
    {
      const PlaitAnswer *answer = g_ptr_array_index (answers, i);
      PlaitAnswer *twin = plait_answers_add (&copy, answer->label, answer->settings);

      twin->sample = g_strdup (answer->sample);
      twin->others = g_strdup (answer->others);
      twin->port = g_strdup (answer->port);
    }
  return copy;
}

static gboolean
are_equal (const PlaitAnswer *a, const PlaitAnswer *b)
{
  return g_str_equal (a->label, b->label) && g_str_equal (a->settings, b->settings) &&
         g_strcmp0 (a->sample, b->sample) == 0 && g_strcmp0 (a->others, b->others) == 0 &&
         g_strcmp0 (a->port, b->port) == 0;
}

gboolean
plait_answers_equal (const GPtrArray *a, const GPtrArray *b)
{
  if (a == NULL || b == NULL || a->len != b->len)
    return a == b;

  for (guint i = 0; i < a->len; i++)
    if (!are_equal (a->pdata[i], b->pdata[i]))
      return FALSE;
  return TRUE;
}
