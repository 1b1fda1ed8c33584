/* The texts of an index, in clusters that grow by joining. For one thread at a time. */
#pragma once

#include "engine/nodes/common/similar/text-search.h"

typedef struct _PlaitTextClusters PlaitTextClusters;

/* The similarity of two texts that are not equal, which is always short of 1. It loses @penalty if
 * their numbers differ. */
float plait_likeness_get_strength (PlaitLikeness likeness, float penalty);

/* Each text starts alone. @pager and @index must outlive it. */
PlaitTextClusters *
plait_text_clusters_new (PlaitPager *pager, const PlaitTextIndex *index, float penalty);
void plait_text_clusters_free (PlaitTextClusters *clusters);

/* The rank of the text that stands for the cluster of @rank. */
guint32 plait_text_clusters_find (PlaitTextClusters *clusters, guint32 rank);

/* Call before any are joined. */
void plait_text_clusters_keep_apart (PlaitTextClusters *clusters, guint32 rank, guint32 other);

/* Joins their clusters, if the similarity between the texts of those is @least on average, and none
 * are to be kept apart. */
void
plait_text_clusters_join (PlaitTextClusters *clusters, guint32 rank, guint32 other, float least);
