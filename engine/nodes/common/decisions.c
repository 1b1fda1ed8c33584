#include "engine/nodes/common/decisions.h"

#include <glib/gi18n.h>

#include "engine/nodes/common/decision-list.h"
#include "engine/nodes/common/similar/words.h"
#include "engine/record/build.h"
#include "engine/record/key.h"
#include "engine/record/names.h"

const PlaitSetting plait_decision_settings[] = {
  {
      .name = "a",
      .kind = PLAIT_SETTING_VALUES,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("One row"),
      .help = N_ ("Its values in the fields that are compared. In a join, it is the row of A."),
  },
  {
      .name = "b",
      .kind = PLAIT_SETTING_VALUES,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("The other row"),
      .help = N_ ("Its values in the fields that are compared."),
  },
  {
      .name = "match",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("They match"),
      .default_json = "true",
  },
  { .name = NULL },
};

/* Appends the normal form of a JSON array of @values. */
typedef void (*NormaliseFunc) (gpointer data, PlaitSpan values, GString *out);

struct _PlaitDecisions
{
  GArray *all; /* In the order of their normal texts, which they own. */
  PlaitNames *spellings;
  gboolean are_on_texts; /* These have several forms, and a key has one. */
  PlaitNames *forms;     /* Of their As. */
  GPtrArray *lists;      /* For each form, a GPtrArray of the decisions that have it. */
};

static void
decision_clear (gpointer data)
{
  PlaitDecision *decision = data;

  g_free ((char *) decision->normal_a.data);
  g_free ((char *) decision->normal_b.data);
}

static PlaitSpan
dup_normal (PlaitSpan values, NormaliseFunc normalise, gpointer data)
{
  GString *normal = g_string_new (NULL);

  normalise (data, values, normal);

  gsize length = normal->len;

  return (PlaitSpan){ g_string_free (normal, FALSE), length };
}

static void
single_out (PlaitDecisions *decisions, PlaitDecision *decision, PlaitSpan a, PlaitSpan b)
{
  g_autoptr (GString) in_a = plait_values_dup_spelling (a);
  g_autoptr (GString) in_b = plait_values_dup_spelling (b);

  if (g_string_equal (in_a, in_b))
    return;

  decision->spelling_a = 1 + plait_names_add (decisions->spellings, plait_span_of_string (in_a));
  decision->spelling_b = 1 + plait_names_add (decisions->spellings, plait_span_of_string (in_b));
}

/* Of those on one pair, the rejections come first. */
static int
compare_decisions (gconstpointer a, gconstpointer b)
{
  const PlaitDecision *one = a;
  const PlaitDecision *other = b;
  int order = plait_span_compare (one->normal_a, other->normal_a);

  order = order != 0 ? order : plait_span_compare (one->normal_b, other->normal_b);
  return order != 0 ? order : PLAIT_COMPARE (one->is_match, other->is_match);
}

/* Drops each acceptance that repeats or contradicts the decision before it. */
static void
drop_overruled (GArray *all)
{
  for (guint i = all->len - 1; i > 0; i--)
    {
      const PlaitDecision *decision = &g_array_index (all, PlaitDecision, i);

      if (decision->is_match && decision[-1].spelling_a == PLAIT_ANY_SPELLING &&
          plait_span_equal (decision->normal_a, decision[-1].normal_a) &&
          plait_span_equal (decision->normal_b, decision[-1].normal_b))
        g_array_remove_index (all, i);
    }
}

static void
file_under (PlaitDecisions *decisions, PlaitSpan form, PlaitDecision *decision)
{
  guint number = plait_names_add (decisions->forms, form);

  if (number == decisions->lists->len)
    g_ptr_array_add (decisions->lists, g_ptr_array_new ());
  g_ptr_array_add (decisions->lists->pdata[number], decision);
}

static void
file_all (PlaitDecisions *decisions)
{
  g_autoptr (PlaitWords) words = plait_words_new (NULL);

  for (guint i = 0; i < decisions->all->len; i++)
    {
      PlaitDecision *decision = &g_array_index (decisions->all, PlaitDecision, i);

      if (!decisions->are_on_texts)
        file_under (decisions, decision->normal_a, decision);
      else
        for (guint form = 0; form < plait_words_count_forms (decision->normal_a); form++)
          file_under (decisions, plait_words_get_form (words, decision->normal_a, form), decision);
    }
}

static PlaitDecisions *
read_decisions (const PlaitConfig *config,
                gboolean are_on_texts,
                NormaliseFunc normalise,
                gpointer data)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "pairs");

  if (items->len == 0)
    return NULL;

  PlaitDecisions *decisions = g_new (PlaitDecisions, 1);

  *decisions =
      (PlaitDecisions){ g_array_new (FALSE, FALSE, sizeof (PlaitDecision)), plait_names_new (),
                        are_on_texts, plait_names_new (),
                        g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) };
  g_array_set_clear_func (decisions->all, decision_clear);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      PlaitSpan a = plait_config_get (item, "a");
      PlaitSpan b = plait_config_get (item, "b");
      PlaitDecision decision = { dup_normal (a, normalise, data), dup_normal (b, normalise, data),
                                 .is_match = plait_config_get_flag (item, "match") };

      if (!decision.is_match &&
          plait_decisions_are_alike (decisions, decision.normal_a, decision.normal_b))
        single_out (decisions, &decision, a, b);
      g_array_append_val (decisions->all, decision);
    }

  g_array_sort (decisions->all, compare_decisions);
  drop_overruled (decisions->all);
  file_all (decisions);
  return decisions;
}

static void
encode_key (gpointer encoder, PlaitSpan values, GString *out)
{
  for (PlaitJsonIter iter = plait_json_iter (values); plait_json_iter_next (&iter);)
    plait_key_encode_value (encoder, iter.value, out);
}

PlaitDecisions *
plait_decisions_new_for_keys (const PlaitConfig *config, PlaitKeyRules rules)
{
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules);

  return read_decisions (config, FALSE, encode_key, encoder);
}

static void
append_words (gpointer words, PlaitSpan values, GString *out)
{
  plait_words_append_value (words, values, out);
}

PlaitDecisions *
plait_decisions_new_for_texts (const PlaitConfig *config, const PlaitSynonyms *synonyms)
{
  g_autoptr (PlaitWords) words = plait_words_new (synonyms);

  return read_decisions (config, TRUE, append_words, words);
}

void
plait_decisions_free (PlaitDecisions *decisions)
{
  g_array_unref (decisions->all);
  plait_names_free (decisions->spellings);
  plait_names_free (decisions->forms);
  g_ptr_array_unref (decisions->lists);
  g_free (decisions);
}

const PlaitDecision *
plait_decisions_list (const PlaitDecisions *decisions, guint *count)
{
  *count = decisions != NULL ? decisions->all->len : 0;
  return decisions != NULL ? &g_array_index (decisions->all, PlaitDecision, 0) : NULL;
}

gboolean
plait_decisions_are_alike (const PlaitDecisions *decisions, PlaitSpan normal, PlaitSpan other)
{
  if (!decisions->are_on_texts ||
      (plait_words_count_forms (normal) == 1 && plait_words_count_forms (other) == 1))
    return plait_span_equal (normal, other);

  g_autoptr (PlaitWords) words = plait_words_new (NULL);

  return plait_words_are_equal (words, normal, other);
}

/* Adds to @found, which is made if it is NULL. */
static GPtrArray *
find_by_form (const PlaitDecisions *decisions, PlaitSpan normal, PlaitSpan form, GPtrArray *found)
{
  guint number = plait_names_find (decisions->forms, form);
  const GPtrArray *list = number != PLAIT_NO_NAME ? decisions->lists->pdata[number] : NULL;

  for (guint i = 0; list != NULL && i < list->len; i++)
    {
      PlaitDecision *decision = list->pdata[i];

      if (!plait_decisions_are_alike (decisions, normal, decision->normal_a))
        continue;

      found = found != NULL ? found : g_ptr_array_new ();
      g_ptr_array_add (found, decision);
    }

  return found;
}

GPtrArray *
plait_decisions_find (const PlaitDecisions *decisions, PlaitSpan normal)
{
  if (decisions == NULL)
    return NULL;
  if (!decisions->are_on_texts || plait_words_count_forms (normal) == 1)
    return find_by_form (decisions, normal, normal, NULL);

  g_autoptr (PlaitWords) words = plait_words_new (NULL);
  GPtrArray *found = NULL;

  for (guint form = 0; form < plait_words_count_forms (normal); form++)
    found = find_by_form (decisions, normal, plait_words_get_form (words, normal, form), found);
  return found;
}

const PlaitDecision *
plait_decisions_find_acceptance (const GPtrArray *found)
{
  for (guint i = 0; found != NULL && i < found->len; i++)
    if (((const PlaitDecision *) found->pdata[i])->is_match)
      return found->pdata[i];
  return NULL;
}

gboolean
plait_decisions_reject (const PlaitDecisions *decisions,
                        const GPtrArray *found,
                        PlaitSpan normal_b,
                        guint spelling_a,
                        guint spelling_b)
{
  for (guint i = 0; found != NULL && i < found->len; i++)
    {
      const PlaitDecision *decision = found->pdata[i];

      if (!decision->is_match &&
          (decision->spelling_a == PLAIT_ANY_SPELLING ||
           (decision->spelling_a == spelling_a && decision->spelling_b == spelling_b)) &&
          plait_decisions_are_alike (decisions, decision->normal_b, normal_b))
        return TRUE;
    }

  return FALSE;
}

guint
plait_decisions_find_spelling (const PlaitDecisions *decisions,
                               const GPtrArray *paths,
                               PlaitSpan row)
{
  if (decisions == NULL || plait_names_get_count (decisions->spellings) == 0)
    return PLAIT_ANY_SPELLING;

  g_autoptr (GString) values = g_string_new (NULL);

  plait_decision_append_values (values, paths, row);

  g_autoptr (GString) spelling = plait_values_dup_spelling (plait_span_of_string (values));
  guint number = plait_names_find (decisions->spellings, plait_span_of_string (spelling));

  return number != PLAIT_NO_NAME ? number + 1 : PLAIT_ANY_SPELLING;
}

void
plait_decision_append_values (GString *out, const GPtrArray *paths, PlaitSpan row)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan part = plait_path_read (paths->pdata[i], row);

      plait_build_element (out, plait_span_is_absent (part) ? PLAIT_SPAN ("null") : part);
    }
  g_string_append_c (out, ']');
}
