#include "engine/nodes/shape/dedupe/linkage.h"

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/similar/words.h"
#include "engine/nodes/shape/dedupe/text-clusters.h"
#include "engine/run/steps.h"
#include "engine/store/paged-rows.h"

/* Several fields say more than one, so less of them need agree, and one number matters less. */
#define THRESHOLD_OF_ONE_FIELD 0.8
#define THRESHOLD_OF_SEVERAL 0.6

#define TEXTS_PER_JOB 512

/* A search takes about as long as reading this much does. */
#define BYTES_PER_TEXT 1024

/* Strengths are put in order by this many steps to a unit. */
#define STRENGTH_STEPS 1000000

/* Beyond any cosine. Rejections come first, so that every later link heeds them. */
#define EQUAL 2.0f
#define ACCEPTED 3.0f
#define REJECTED 4.0f

struct _PlaitLinkage
{
  PlaitStage *stage;
  PlaitPager *pager;
  const PlaitPagedLists *records;
  GPtrArray *paths;
  PlaitKeyCheck *check;
  PlaitSynonyms *synonyms;
  PlaitDecisions *decisions;
  float threshold;
  float penalty; /* For numbers that differ. */
  GString *scratch;

  guint phase;
  const PlaitValueIndex *texts;
  PlaitTextIndex *index;
  guint32 n_submitted; /* Texts. */
  PlaitSorter *links;
  PlaitTextClusters *clusters;
};

typedef struct
{
  guint32 ranks[2];
  float strength;
} Link;

typedef struct
{
  PlaitLinkage *linkage;
  guint32 first;
  guint32 end;
  GArray *links;

  /* While it works. */
  PlaitTextSearch *search;
  GArray *equal;
  GString *scratch;
} Job;

PlaitLinkage *
plait_linkage_new (PlaitStage *stage, PlaitPager *pager, const PlaitPagedLists *records)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitLinkage *self = g_new (PlaitLinkage, 1);

  *self = (PlaitLinkage){
    stage,
    pager,
    records,
    .paths = plait_stage_dup_paths (stage, 0, config, "similar"),
    .synonyms = plait_synonyms_new (plait_config_get (config, "synonyms")),
    .scratch = g_string_new (NULL),
    .links = plait_sorter_new (plait_pager_get_workspace (pager), FALSE),
  };
  self->check = plait_key_check_new_for_fields (self->paths, plait_stage_get_input_name (stage, 0),
                                                "similar");
  self->decisions = plait_decisions_new_for_texts (config, self->synonyms);
  self->threshold = (float) (plait_config_is_set (config, "threshold")
                                 ? plait_config_get_number (config, "threshold")
                             : self->paths->len > 1 ? THRESHOLD_OF_SEVERAL
                                                    : THRESHOLD_OF_ONE_FIELD);
  self->penalty = self->paths->len > 1 ? 0 : PLAIT_NUMBERS_PENALTY;
  return self;
}

void
plait_linkage_free (PlaitLinkage *linkage)
{
  g_clear_pointer (&linkage->clusters, plait_text_clusters_free);
  g_clear_pointer (&linkage->links, plait_sorter_free);
  g_clear_pointer (&linkage->index, plait_text_index_free);
  g_clear_pointer (&linkage->decisions, plait_decisions_free);
  g_clear_pointer (&linkage->synonyms, plait_synonyms_free);
  plait_key_check_free (linkage->check);
  g_ptr_array_unref (linkage->paths);
  g_string_free (linkage->scratch, TRUE);
  g_free (linkage);
}

/* A text that is rejected for itself names records that are alike, and yet distinct. */
static gboolean
may_have_duplicates (const PlaitLinkage *self, PlaitSpan text)
{
  g_autoptr (GPtrArray) found = plait_decisions_find (self->decisions, text);

  return text.len > 0 && !plait_decisions_reject (self->decisions, found, text, PLAIT_ANY_SPELLING,
                                                  PLAIT_ANY_SPELLING);
}

PlaitSpanList *
plait_linkage_make_keys (const PlaitLinkage *linkage,
                         const PlaitBatch *batch,
                         const PlaitSpanList *keys)
{
  g_autoptr (PlaitWords) words = plait_words_new (linkage->synonyms);
  g_autoptr (GString) text = g_string_new (NULL);
  PlaitSpanList *entries = plait_span_list_new (batch->n_records);

  for (guint i = 0; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);

      plait_words_append_row (words, linkage->paths, record, g_string_truncate (text, 0));
      if (plait_span_is_absent (keys->items[i]) ||
          !may_have_duplicates (linkage, plait_span_of_string (text)))
        {
          plait_span_list_skip_item (entries);
          continue;
        }

      plait_entry_append (
          entries->bytes,
          &(PlaitEntry){ plait_decisions_find_spelling (linkage->decisions, linkage->paths, record),
                         keys->items[i], plait_span_of_string (text) });
      plait_span_list_end_item (entries);
    }

  return entries;
}

void
plait_linkage_check (PlaitLinkage *linkage, const PlaitBatch *batch)
{
  plait_key_check_add (linkage->check, batch);
}

gboolean
plait_linkage_add (PlaitLinkage *linkage,
                   PlaitValueIndex *texts,
                   PlaitSpan entry,
                   guint32 number,
                   GError **error)
{
  PlaitEntry parts;

  plait_entry_read (entry.data, &parts);
  return plait_text_index_add_text (texts, parts.key, parts.value, (guint32) parts.number, number,
                                    linkage->scratch, error);
}

static void
add_link (Job *job, guint32 rank, guint32 other, float strength)
{
  if (rank != other)
    g_array_append_vals (job->links, &(Link){ { MIN (rank, other), MAX (rank, other) }, strength },
                         1);
}

static gboolean
has_spelling (Job *job, guint32 rank, guint spelling)
{
  const PlaitLinkage *self = job->linkage;

  return spelling == PLAIT_ANY_SPELLING ||
         spelling == plait_decisions_find_spelling (
                         self->decisions, self->paths,
                         plait_paged_rows_get (self->records,
                                               plait_value_index_get_first_item (self->texts, rank),
                                               job->scratch));
}

static void
link_decided (Job *job, PlaitValuePartition partition, guint32 rank, const PlaitDecision *decision)
{
  if (!has_spelling (job, rank, decision->spelling_a))
    return;

  plait_text_search_list_equal (job->search, partition, decision->normal_b, job->equal);
  for (guint i = 0; i < job->equal->len; i++)
    {
      guint32 other = g_array_index (job->equal, guint32, i);

      if (has_spelling (job, other, decision->spelling_b))
        add_link (job, rank, other, decision->is_match ? ACCEPTED : REJECTED);
    }
}

static void
link_text (Job *job, PlaitValuePartition partition, guint32 rank, PlaitSpan text)
{
  PlaitLikeness found[PLAIT_TEXTS_PER_TAKE];
  g_autoptr (GPtrArray) decisions = plait_decisions_find (job->linkage->decisions, text);

  for (guint i = 0; decisions != NULL && i < decisions->len; i++)
    link_decided (job, partition, rank, decisions->pdata[i]);

  plait_text_search_list_equal (job->search, partition, text, job->equal);
  for (guint i = 0; i < job->equal->len; i++)
    add_link (job, rank, g_array_index (job->equal, guint32, i), EQUAL);

  plait_text_search_start (job->search, partition, text);

  guint count = plait_text_search_take (job->search, found);

  for (guint i = 0; i < count; i++)
    {
      float strength = plait_likeness_get_strength (found[i], job->linkage->penalty);

      if (strength >= job->linkage->threshold)
        add_link (job, rank, found[i].rank, strength);
    }
}

static gboolean
link_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;
  const PlaitLinkage *self = job->linkage;
  g_autoptr (PlaitTextSearch) search = job->search = plait_text_search_new (self->index);
  g_autoptr (GArray) equal = job->equal = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GString) scratch = job->scratch = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  PlaitValuePartition partition = { 0 };

  for (guint32 rank = job->first; rank < job->end && !plait_pager_has_stopped (self->pager); rank++)
    {
      if (rank >= partition.end)
        partition = plait_value_index_find_rank (self->texts, rank);
      link_text (job, partition, rank, plait_paged_lists_get (&self->texts->values, rank, text));
    }

  return FALSE;
}

static gboolean
link_collect (gpointer data, PlaitOutput *output, GError **error)
{
  const Job *job = data;

  for (guint i = 0; i < job->links->len; i++)
    {
      const Link *link = &g_array_index (job->links, Link, i);
      guint32 order = g_htonl ((guint32) ((REJECTED - link->strength) * STRENGTH_STEPS));

      if (!plait_sorter_add (job->linkage->links,
                             (PlaitSpan){ (const char *) &order, sizeof order },
                             (PlaitSpan){ (const char *) link, sizeof *link }, error))
        return FALSE;
    }

  return plait_pager_check (job->linkage->pager, error);
}

static void
link_free (gpointer data)
{
  g_array_unref (((Job *) data)->links);
  g_free (data);
}

static gboolean
build_index (gpointer data, GError **error)
{
  PlaitLinkage *self = data;

  self->index = plait_text_index_new (self->pager, self->texts, NULL);
  return plait_pager_check (self->pager, error);
}

static gboolean
follow_links (gpointer data, GError **error)
{
  PlaitLinkage *self = data;
  g_autoptr (PlaitSorter) links = g_steal_pointer (&self->links);
  PlaitEntry entry;
  Link link;

  self->clusters = plait_text_clusters_new (self->pager, self->index, self->penalty);
  if (!plait_sorter_finish (links, error))
    return FALSE;

  for (guint64 place = 0;
       plait_sorter_get (links, place, &entry) && !plait_pager_has_stopped (self->pager); place++)
    {
      memcpy (&link, entry.value.data, sizeof link);
      if (link.strength == REJECTED)
        plait_text_clusters_keep_apart (self->clusters, link.ranks[0], link.ranks[1]);
      else
        plait_text_clusters_join (self->clusters, link.ranks[0], link.ranks[1],
                                  link.strength >= EQUAL ? 0 : self->threshold);
    }

  return plait_sorter_check (links, error) && plait_pager_check (self->pager, error);
}

static PlaitStep
begin_to_index (PlaitLinkage *self, GError **error)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (self->stage, 0);

  if (!plait_key_check_finish (self->check, columns, error))
    return PLAIT_STEP_FAILED;

  plait_stage_submit_task (self->stage, build_index, self, (gsize) self->records->bytes->size);
  return PLAIT_STEP_DONE;
}

static PlaitStep
find_links (PlaitLinkage *self, GError **error)
{
  static const PlaitJobType link_type = { link_work, link_collect, link_free, FALSE };
  Job job = { self, self->n_submitted,
              .end = (guint32) MIN (self->n_submitted + TEXTS_PER_JOB, self->texts->values.count) };

  if (job.first == job.end)
    return PLAIT_STEP_DONE;

  job.links = g_array_new (FALSE, FALSE, sizeof (Link));
  self->n_submitted = job.end;
  plait_stage_submit (self->stage, &link_type, g_memdup2 (&job, sizeof job),
                      (gsize) (job.end - job.first) * BYTES_PER_TEXT);
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
begin_to_cluster (PlaitLinkage *self, GError **error)
{
  plait_stage_submit_task (self->stage, follow_links, self, (gsize) self->records->bytes->size);
  return PLAIT_STEP_DONE;
}

static PlaitStep
settle (PlaitLinkage *self, GError **error)
{
  return plait_stage_settle (self->stage);
}

PlaitStep
plait_linkage_step (PlaitLinkage *linkage, const PlaitValueIndex *texts, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitLinkage *, GError **) = {
    begin_to_index, settle, find_links, settle, begin_to_cluster, settle,
  };

  if (linkage->texts == NULL)
    linkage->texts = texts;
  return PLAIT_STEP_THROUGH (phases, &linkage->phase, linkage, error);
}

guint32
plait_linkage_find (PlaitLinkage *linkage, guint32 rank)
{
  return plait_text_clusters_find (linkage->clusters, rank);
}
