#include "engine/nodes/common/decisions.h"

#include <glib/gi18n.h>

#include "engine/nodes/common/similar/words.h"
#include "engine/pipeline/members.h"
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

/* The plain text of each value, so that escapes and quotes make no difference. */
static GString *
spell (PlaitSpan values)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *spelling = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (values); plait_json_iter_next (&iter);)
    {
      if (!plait_json_is_blank (iter.value))
        plait_append (spelling, plait_json_text (iter.value, scratch));
      g_string_append_c (spelling, '\xFF');
    }

  return spelling;
}

static void
single_out (PlaitDecisions *decisions, PlaitDecision *decision, PlaitSpan a, PlaitSpan b)
{
  g_autoptr (GString) in_a = spell (a);
  g_autoptr (GString) in_b = spell (b);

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

static PlaitDecisions *
read_decisions (const PlaitConfig *config, NormaliseFunc normalise, gpointer data)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "pairs");

  if (items->len == 0)
    return NULL;

  PlaitDecisions *decisions = g_new (PlaitDecisions, 1);

  *decisions = (PlaitDecisions){ g_array_new (FALSE, FALSE, sizeof (PlaitDecision)),
                                 plait_names_new () };
  g_array_set_clear_func (decisions->all, decision_clear);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      PlaitSpan a = plait_config_get (item, "a");
      PlaitSpan b = plait_config_get (item, "b");
      PlaitDecision decision = { dup_normal (a, normalise, data), dup_normal (b, normalise, data),
                                 .is_match = plait_config_get_flag (item, "match") };

      if (!decision.is_match && plait_span_equal (decision.normal_a, decision.normal_b))
        single_out (decisions, &decision, a, b);
      g_array_append_val (decisions->all, decision);
    }

  g_array_sort (decisions->all, compare_decisions);
  drop_overruled (decisions->all);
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

  return read_decisions (config, encode_key, encoder);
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

  return read_decisions (config, append_words, words);
}

void
plait_decisions_free (PlaitDecisions *decisions)
{
  g_array_unref (decisions->all);
  plait_names_free (decisions->spellings);
  g_free (decisions);
}

const PlaitDecision *
plait_decisions_list (const PlaitDecisions *decisions, guint *count)
{
  *count = decisions != NULL ? decisions->all->len : 0;
  return decisions != NULL ? &g_array_index (decisions->all, PlaitDecision, 0) : NULL;
}

const PlaitDecision *
plait_decisions_find (const PlaitDecisions *decisions, PlaitSpan normal, guint *count)
{
  guint n_all;
  const PlaitDecision *all = plait_decisions_list (decisions, &n_all);
  guint low = 0;

  for (guint high = n_all; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (plait_span_compare (all[middle].normal_a, normal) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  *count = 0;
  while (low + *count < n_all && plait_span_equal (all[low + *count].normal_a, normal))
    ++*count;
  return *count > 0 ? all + low : NULL;
}

gboolean
plait_decisions_accept_any (const PlaitDecision *decisions, guint count)
{
  for (guint i = 0; i < count; i++)
    if (decisions[i].is_match)
      return TRUE;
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

  g_autoptr (GString) spelling = spell (plait_span_of_string (values));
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

static gboolean
is_on (PlaitSpan entry, const char *member, const char *values)
{
  g_autoptr (GString) held = spell (plait_member_get (entry, member));
  g_autoptr (GString) given = spell (plait_span_of_text (values));

  return g_string_equal (held, given);
}

/* Returns the node's other decisions, in a list that is still open. */
static GString *
list_others (const PlaitNode *node, const char *a, const char *b)
{
  PlaitJsonIter iter = plait_json_iter (plait_config_get (&node->config, "pairs"));
  GString *list = g_string_new ("[");

  while (plait_json_iter_next (&iter))
    if (!is_on (iter.value, "a", a) || !is_on (iter.value, "b", b))
      plait_build_element (list, iter.value);
  return list;
}

PlaitNode *
plait_node_with_decision (const PlaitNode *node, const char *a, const char *b, gboolean is_match)
{
  g_autoptr (GString) list = list_others (node, a, b);

  plait_build_comma (list);
  g_string_append_printf (list, "{\"a\":%s,\"b\":%s,\"match\":%s}]", a, b,
                          is_match ? "true" : "false");
  return plait_node_with_setting (node, "pairs", plait_span_of_string (list));
}

PlaitNode *
plait_node_without_decision (const PlaitNode *node, const char *a, const char *b)
{
  g_autoptr (GString) list = g_string_append_c (list_others (node, a, b), ']');

  return plait_node_with_setting (
      node, "pairs", g_str_equal (list->str, "[]") ? PLAIT_ABSENT : plait_span_of_string (list));
}
