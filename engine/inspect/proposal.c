#include "engine/inspect/proposal.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/formats/tabular/cell-settings.h"
#include "engine/inspect/shared-keys.h"
#include "engine/pipeline/members.h"

#define COLUMNS "columns"
#define DECIMAL_MARK "decimal_mark"

/* A source that is open to a proposal. */
typedef struct
{
  PlaitNode *node;         /* Without what was proposed earlier. */
  PlaitTableSurvey *table; /* NULL if it is to stay as it is. */
} Candidate;

typedef enum
{
  DOUBT_STAYS_TEXT,
  DOUBT_IS_DAY_FIRST,
  DOUBT_IS_MONTH_FIRST,
} Doubt;

static void
clear_proposal (gpointer data)
{
  PlaitProposal *proposal = data;

  g_free (proposal->id);
  g_free (proposal->settings);
  g_free (proposal->held_back);
  g_free (proposal->question);
  g_clear_pointer (&proposal->answers, g_ptr_array_unref);
}

PLAIT_DEFINE_REF_COUNTING (PlaitProposal, plait_proposal, clear_proposal)

PlaitProposal *
plait_proposal_new (const char *id)
{
  PlaitProposal *proposal = g_atomic_rc_box_new0 (PlaitProposal);

  proposal->id = g_strdup (id);
  proposal->settings = g_strdup ("{}");
  return proposal;
}

gboolean
plait_proposal_stands (const PlaitProposal *proposal, const PlaitPipeline *pipeline)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, proposal->id);
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (proposal->settings));

  while (node != NULL && plait_json_iter_next (&iter))
    if (plait_json_kind (iter.value) != PLAIT_KIND_NULL &&
        !plait_span_equal (iter.value,
                           plait_json_member (node->config.json, plait_json_inside (iter.name))))
      return FALSE;

  return node != NULL;
}

PlaitPipeline *
plait_pipeline_with_proposals (PlaitPipeline *pipeline, const GPtrArray *proposals)
{
  PlaitPipeline *changed = plait_pipeline_ref (pipeline);

  for (guint i = 0; i < proposals->len; i++)
    {
      const PlaitProposal *proposal = proposals->pdata[i];
      const PlaitNode *before = plait_pipeline_find_node (pipeline, proposal->id);
      g_autoptr (PlaitNode) after = plait_node_with_settings (before, proposal->settings);

      if (!plait_span_equal (before->config.json, after->config.json))
        {
          g_autoptr (PlaitPipeline) so_far = changed;

          changed = plait_pipeline_with_node (so_far, after);
        }
    }

  return changed;
}

static PlaitNode *
node_without_proposal (PlaitNode *node, const PlaitProposal *proposal)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (proposal->settings));
  PlaitNode *bare = plait_node_ref (node);

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *name = plait_json_dup_text (iter.name);

      if (plait_json_kind (iter.value) != PLAIT_KIND_NULL)
        plait_node_replace (&bare, plait_node_with_setting (bare, name, PLAIT_ABSENT));
    }

  return bare;
}

static Candidate
survey_source (const PlaitReadingContext *context, const PlaitProposal *earlier)
{
  PlaitNode *node = plait_pipeline_find_node (context->pipeline, earlier->id);
  Candidate candidate = { .node = node_without_proposal (node, earlier) };
  PlaitSpan given = candidate.node->config.json;

  /* Whoever has given any column a kind has taken the matter over. */
  if (!plait_member_exists (given, COLUMNS) && !plait_member_exists (given, "numbers"))
    candidate.table = plait_table_survey_new (context, candidate.node);
  return candidate;
}

static void
clear_candidate (gpointer data)
{
  Candidate *candidate = data;

  plait_node_unref (candidate->node);
  g_clear_pointer (&candidate->table, plait_table_survey_free);
}

/* Appends the member for the columns' kinds, and returns how many have one. */
static guint
append_kinds (const PlaitTableSurvey *table, Doubt doubt, GString *out)
{
  g_autoptr (GString) list = g_string_new ("[");
  guint count = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const PlaitSurveyedColumn *column = &g_array_index (table->columns, PlaitSurveyedColumn, i);
      const PlaitFinding *finding = &column->finding;
      gboolean is_answered = finding->other_format != NULL && doubt != DOUBT_STAYS_TEXT;

      if (!is_answered && !plait_surveyed_column_gets_kind (column))
        continue;

      plait_column_rule_append (column->name, finding->kind,
                                is_answered && doubt == DOUBT_IS_MONTH_FIRST ? finding->other_format
                                                                             : finding->format,
                                list);
      count++;
    }

  plait_build_name (out, COLUMNS);
  g_string_append (out, count > 0 ? g_string_append_c (list, ']')->str : "null");
  return count;
}

static void
add_date_answer (PlaitProposal *proposal,
                 const PlaitTableSurvey *table,
                 const char *label,
                 Doubt doubt)
{
  g_autoptr (GString) settings = g_string_new ("{");

  append_kinds (table, doubt, settings);
  plait_answers_add (&proposal->answers, label, g_string_append_c (settings, '}')->str);
}

static void
ask_for_day (PlaitProposal *proposal, const Candidate *candidate, const char *cell)
{
  const GArray *columns = candidate->table->columns;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < columns->len; i++)
    if (g_array_index (columns, PlaitSurveyedColumn, i).finding.other_format != NULL)
      g_ptr_array_add (names, g_array_index (columns, PlaitSurveyedColumn, i).name);

  g_autofree char *title =
      plait_message_excerpt (plait_span_of_text (plait_node_get_title (candidate->node)));
  g_autofree char *list = plait_message_list ((const char *const *) names->pdata);
  g_autofree char *excerpt = plait_message_excerpt (plait_span_of_text (list));

  proposal->question = g_strdup_printf (
      /* Translators: a source's name, a list of its columns, and a date. */
      ngettext ("In “%s”, %s has dates such as %s. Does the day or the month come first?",
                "In “%s”, %s have dates such as %s. Does the day or the month come first?",
                names->len),
      title, excerpt, cell);
  add_date_answer (proposal, candidate->table, _ ("Day First"), DOUBT_IS_DAY_FIRST);
  add_date_answer (proposal, candidate->table, _ ("Month First"), DOUBT_IS_MONTH_FIRST);
}

static void
ask_for_mark (PlaitProposal *proposal, const PlaitNode *node, const PlaitSurveyedColumn *column)
{
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (plait_node_get_title (node)));
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (column->name));
  gboolean has_point = strchr (column->finding.doubt, '.') != NULL;
  const char *point = "{\"" DECIMAL_MARK "\":\".\"}";
  const char *comma = "{\"" DECIMAL_MARK "\":\",\"}";

  proposal->question = g_strdup_printf (
      /* Translators: a source's name, one of its columns, and a number such as 1.200. */
      _ ("In “%s”, “%s” has numbers such as %s. Does the mark set off thousands or decimals?"),
      title, name, column->finding.doubt);
  plait_answers_add (&proposal->answers, _ ("Thousands"), has_point ? comma : point);
  plait_answers_add (&proposal->answers, _ ("Decimals"), has_point ? point : comma);
}

/* The mark is asked for first, since an answer about dates settles all the kinds. */
static void
add_remarks (PlaitProposal *proposal, const Candidate *candidate)
{
  const GArray *columns = candidate->table->columns;
  const char *doubtful_date = NULL;

  for (guint i = 0; i < columns->len; i++)
    {
      const PlaitSurveyedColumn *column = &g_array_index (columns, PlaitSurveyedColumn, i);

      if (column->is_held_back && proposal->held_back == NULL)
        proposal->held_back = g_strdup (column->name);
      if (column->finding.other_format != NULL)
        doubtful_date = doubtful_date != NULL ? doubtful_date : column->finding.doubt;
      else if (column->finding.doubt != NULL && proposal->question == NULL)
        ask_for_mark (proposal, candidate->node, column);
    }

  if (doubtful_date != NULL && proposal->question == NULL)
    ask_for_day (proposal, candidate, doubtful_date);
}

static PlaitProposal *
make_proposal (const Candidate *candidate)
{
  const PlaitTableSurvey *table = candidate->table;
  PlaitProposal *proposal = plait_proposal_new (candidate->node->id);
  GString *settings;

  if (table == NULL)
    return proposal;

  settings = g_string_new ("{");
  if (!plait_member_exists (candidate->node->config.json, DECIMAL_MARK))
    {
      plait_build_name (settings, DECIMAL_MARK);
      g_string_append_printf (settings, table->decimal_mark != 0 ? "\"%c\"" : "null",
                              table->decimal_mark);
    }
  proposal->n_kinds = append_kinds (table, DOUBT_STAYS_TEXT, settings);
  proposal->is_too_large = table->reading == PLAIT_READING_TOO_LONG;
  add_remarks (proposal, candidate);

  g_free (proposal->settings);
  proposal->settings = g_string_free (g_string_append_c (settings, '}'), FALSE);
  return proposal;
}

static gboolean
go_on (PlaitSpan record, const PlaitColumns *columns, gpointer data)
{
  return TRUE;
}

/* The settings also bear on how the table is found, as on whether a last row is a total. So only
 * reading by them shows for certain that they fit. */
static void
forget_unless_readable (const PlaitReadingContext *context, Candidate *candidate)
{
  g_autoptr (PlaitProposal) proposal = make_proposal (candidate);
  g_autoptr (PlaitNode) proposed = plait_node_with_settings (candidate->node, proposal->settings);

  if (plait_span_equal (proposed->config.json, candidate->node->config.json) ||
      plait_read_source (context, proposed, go_on, NULL) != PLAIT_READING_FAILED)
    return;

  g_array_set_size (candidate->table->columns, 0);
  candidate->table->decimal_mark = 0;
}

/* Reads @source as it would be under the proposals so far. Returns whether that changed any. */
static gboolean
hold_back_for (const PlaitReadingContext *context, const GArray *candidates, PlaitNode *source)
{
  g_autoptr (PlaitNode) proposed = plait_node_ref (source);
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (g_str_equal (candidate->node->id, source->id))
        {
          g_autoptr (PlaitProposal) own = make_proposal (candidate);

          plait_node_replace (&proposed, plait_node_with_settings (source, own->settings));
        }
      else if (candidate->table != NULL)
        g_ptr_array_add (tables, candidate->table);
    }

  return plait_hold_back_shared_keys (context, proposed, tables);
}

/* A column that is held back may in turn hold back one of a source that was already passed. */
static void
hold_back_keys (const PlaitReadingContext *context, const GArray *candidates)
{
  gboolean has_changed;

  do
    {
      has_changed = FALSE;
      for (guint i = 0; i < plait_pipeline_get_n_nodes (context->pipeline); i++)
        {
          PlaitNode *node = plait_pipeline_get_node (context->pipeline, i);

          if (plait_node_is_source (node) && !g_cancellable_is_cancelled (context->cancellable))
            has_changed |= hold_back_for (context, candidates, node);
        }
    }
  while (has_changed && candidates->len > 1);
}

GPtrArray *
plait_propose (const PlaitReadingContext *context, const GPtrArray *earlier, GError **error)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GPtrArray *proposals;

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < earlier->len; i++)
    {
      Candidate candidate = survey_source (context, earlier->pdata[i]);

      if (candidate.table != NULL)
        forget_unless_readable (context, &candidate);
      g_array_append_val (candidates, candidate);
    }

  hold_back_keys (context, candidates);
  if (g_cancellable_set_error_if_cancelled (context->cancellable, error))
    return NULL;

  proposals = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_proposal_unref);
  for (guint i = 0; i < candidates->len; i++)
    g_ptr_array_add (proposals, make_proposal (&g_array_index (candidates, Candidate, i)));
  return proposals;
}
