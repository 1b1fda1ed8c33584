/* Finds the steps that mean two fields by two spellings of one name. */
#include "engine/nodes/shape/transform/step.h"
#include "engine/record/spellings.h"

static PlaitSpan
get_whole_name (const GPtrArray *paths, guint index)
{
  return plait_span_of_text (((const PlaitPath *) paths->pdata[index])->whole_name);
}

static void
add_spellings (PlaitSpellings *spellings, const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    plait_spellings_add (spellings, get_whole_name (paths, i));
}

static void
make_exact_among (const GPtrArray *paths, PlaitSpellings *others)
{
  for (guint i = 0; i < paths->len; i++)
    if (plait_spellings_has_other (others, get_whole_name (paths, i)))
      ((PlaitPath *) paths->pdata[i])->is_exact = TRUE;
}

/* Adds the names that @step removes, or keeps beside another spelling of theirs. */
static void
add_names_set_apart (PlaitSpellings *apart, const PlaitTransformStep *step)
{
  g_autoptr (PlaitSpellings) own = plait_spellings_new ();

  add_spellings (own, step->paths);
  for (guint i = 0; i < step->paths->len; i++)
    if (step->op == PLAIT_TRANSFORM_REMOVE ||
        plait_spellings_has_other (own, get_whole_name (step->paths, i)))
      plait_spellings_add (apart, get_whole_name (step->paths, i));
}

/* Steps that set "name" from "Name", or set it and then remove "Name" or keep both, mean two
 * fields. Their paths are made exact, since matching in any letter case would lose one of the
 * values. */
void
plait_transform_steps_tell_spellings_apart (const GPtrArray *steps)
{
  g_autoptr (PlaitSpellings) apart = plait_spellings_new ();
  g_autoptr (PlaitSpellings) made = plait_spellings_new ();

  for (guint i = steps->len; i-- > 0;)
    {
      const PlaitTransformStep *step = steps->pdata[i];
      g_autoptr (PlaitSpellings) sources = plait_spellings_new ();

      add_spellings (sources, step->read_paths);
      if (step->op == PLAIT_TRANSFORM_SET)
        {
          make_exact_among (step->paths, sources);
          make_exact_among (step->paths, apart);
        }
      add_names_set_apart (apart, step);
    }

  for (guint i = 0; i < steps->len; i++)
    {
      const PlaitTransformStep *step = steps->pdata[i];

      if (step->op != PLAIT_TRANSFORM_SET && step->op != PLAIT_TRANSFORM_KEEP)
        make_exact_among (step->paths, made);

      if (step->op == PLAIT_TRANSFORM_SET && ((const PlaitPath *) step->paths->pdata[0])->is_exact)
        add_spellings (made, step->paths);
      else if (step->op == PLAIT_TRANSFORM_RENAME)
        plait_spellings_add (made, plait_span_of_text (step->name));
      for (guint n = 0; step->names[n] != NULL; n++)
        plait_spellings_add (made, plait_span_of_text (step->names[n]));
    }
}
