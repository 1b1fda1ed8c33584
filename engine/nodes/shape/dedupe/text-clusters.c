#include "engine/nodes/shape/dedupe/text-clusters.h"

/* The average of a larger cluster is taken over this many of its texts. */
#define SAMPLE_SIZE 12

/* Texts that are the same but for one word, as those of one family or chain are, have no rivals
 * here to tell them apart. They lose this many times the share that the word is, beyond a long
 * text's. */
#define COST_OF_SIBLINGS 6
#define SHARE_IN_LONG_TEXT 0.1f
#define MAX_COST 0.4f

/* Each link is how far on a rank is, so that zeros mean a text alone. They may wrap round. */
typedef struct
{
  guint32 to_parent;
  guint32 to_next;  /* In a ring of the cluster's texts. */
  guint32 n_joined; /* Of one that stands for its cluster: how many others it has. */
} Member;

struct _PlaitTextClusters
{
  PlaitPagedArray *members;
  PlaitTextSearch *search;
  GHashTable *apart; /* From a text that stands for its cluster, to a GArray of ranks. */
  float penalty;
};

float
plait_likeness_get_strength (PlaitLikeness likeness, float penalty)
{
  PlaitAlignment words = likeness.words;
  float cost = words.n_unpaired == 1
                   ? CLAMP (COST_OF_SIBLINGS * (words.conflict - SHARE_IN_LONG_TEXT), 0, MAX_COST)
                   : 0;
  float strength = MAX (likeness.cosine, words.likeness) * (1 - cost);

  return CLAMP (strength - (likeness.numbers_differ ? penalty : 0), 0, 0.99f);
}

PlaitTextClusters *
plait_text_clusters_new (PlaitPager *pager, const PlaitTextIndex *index, float penalty)
{
  PlaitTextClusters clusters = {
    plait_paged_array_new (pager, index->texts->values.count * sizeof (Member), FALSE),
    plait_text_search_new (index),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
    penalty,
  };

  return g_memdup2 (&clusters, sizeof clusters);
}

void
plait_text_clusters_free (PlaitTextClusters *clusters)
{
  plait_text_search_free (clusters->search);
  g_hash_table_unref (clusters->apart);
  g_free (clusters);
}

static Member
get_member (const PlaitTextClusters *self, guint32 rank)
{
  Member member;

  plait_paged_array_read (self->members, rank, &member, sizeof member);
  return member;
}

/* The smaller cluster goes under the larger, so the way up is short. */
guint32
plait_text_clusters_find (PlaitTextClusters *clusters, guint32 rank)
{
  for (guint32 step; (step = get_member (clusters, rank).to_parent) != 0;)
    rank += step;
  return rank;
}

static GArray *
ensure_apart (PlaitTextClusters *self, guint32 root)
{
  if (!g_hash_table_contains (self->apart, GUINT_TO_POINTER (root)))
    g_hash_table_insert (self->apart, GUINT_TO_POINTER (root),
                         g_array_new (FALSE, FALSE, sizeof (guint32)));
  return g_hash_table_lookup (self->apart, GUINT_TO_POINTER (root));
}

void
plait_text_clusters_keep_apart (PlaitTextClusters *clusters, guint32 rank, guint32 other)
{
  g_array_append_val (ensure_apart (clusters, rank), other);
  g_array_append_val (ensure_apart (clusters, other), rank);
}

static gboolean
are_kept_apart (PlaitTextClusters *self, guint32 root, guint32 other_root)
{
  const GArray *apart = g_hash_table_lookup (self->apart, GUINT_TO_POINTER (root));

  for (guint i = 0; apart != NULL && i < apart->len; i++)
    if (plait_text_clusters_find (self, g_array_index (apart, guint32, i)) == other_root)
      return TRUE;
  return FALSE;
}

static guint
take_sample (const PlaitTextClusters *self, guint32 root, guint32 *ranks)
{
  guint count = MIN (get_member (self, root).n_joined + 1, SAMPLE_SIZE);

  ranks[0] = root;
  for (guint i = 1; i < count; i++)
    ranks[i] = ranks[i - 1] + get_member (self, ranks[i - 1]).to_next;
  return count;
}

static float
find_average (PlaitTextClusters *self, guint32 root, guint32 other_root)
{
  guint32 ranks[SAMPLE_SIZE];
  guint32 others[SAMPLE_SIZE];
  guint count = take_sample (self, root, ranks);
  guint n_others = take_sample (self, other_root, others);
  float sum = 0;

  for (guint i = 0; i < count; i++)
    for (guint j = 0; j < n_others; j++)
      sum += plait_likeness_get_strength (
          plait_text_search_compare_ranks (self->search, ranks[i], others[j]), self->penalty);
  return sum / (float) (count * n_others);
}

/* Exchanging two members' successors makes one ring of their two. */
static void
put_under (PlaitTextClusters *self, guint32 child, guint32 parent)
{
  Member below = get_member (self, child);
  Member above = get_member (self, parent);
  Member joined[] = {
    { parent - child, parent + above.to_next - child, 0 },
    { 0, child + below.to_next - parent, above.n_joined + below.n_joined + 1 },
  };
  const GArray *apart = g_hash_table_lookup (self->apart, GUINT_TO_POINTER (child));

  plait_paged_array_write (self->members, child, &joined[0], sizeof (Member));
  plait_paged_array_write (self->members, parent, &joined[1], sizeof (Member));
  if (apart != NULL)
    g_array_append_vals (ensure_apart (self, parent), apart->data, apart->len);
  g_hash_table_remove (self->apart, GUINT_TO_POINTER (child));
}

void
plait_text_clusters_join (PlaitTextClusters *clusters, guint32 rank, guint32 other, float least)
{
  guint32 one = plait_text_clusters_find (clusters, rank);
  guint32 two = plait_text_clusters_find (clusters, other);
  gboolean is_smaller = get_member (clusters, one).n_joined < get_member (clusters, two).n_joined;
  guint32 smaller = is_smaller ? one : two;
  guint32 larger = is_smaller ? two : one;

  if (one != two && !are_kept_apart (clusters, smaller, larger) &&
      (least == 0 || find_average (clusters, smaller, larger) >= least))
    put_under (clusters, smaller, larger);
}
