/* A k-way merge by a tree of losers: each inner node keeps the tape that lost there, so a new entry
 * takes one comparison on each level. */
#include "engine/store/merger.h"

#include "engine/record/order.h"

typedef struct
{
  PlaitTapeReader reader;
  PlaitEntry entry;
  gboolean has_ended;
} Source;

typedef struct
{
  guint64 prefix; /* Of its entry's key, or else its number. It decides most comparisons. */
  Source *source;
} Player;

struct _PlaitMerger
{
  guint n_sources;
  Source *sources;
  Player *tree;            /* The winner, and then the losers: the place above N is N / 2. */
  PlaitTapeReader *failed; /* The first that did, or NULL. */
};

static inline Player
read_next (PlaitMerger *merger, Source *source)
{
  const PlaitEntry *entry = &source->entry;

  if (plait_tape_read (&source->reader, &source->entry))
    return (Player){ entry->key.len > 0 ? plait_order_read_chunk (entry->key, 0) : entry->number,
                     source };

  source->has_ended = TRUE;
  if (merger->failed == NULL && !plait_tape_reader_check (&source->reader, NULL))
    merger->failed = &source->reader;
  return (Player){ G_MAXUINT64, source };
}

static gboolean
wins_tie (const Source *a, const Source *b)
{
  if (a->has_ended || b->has_ended)
    return b->has_ended;

  int order = plait_span_compare (a->entry.key, b->entry.key);

  return order != 0 ? order < 0 : a->entry.number < b->entry.number;
}

/* Leaves the loser at @place, and returns the winner. */
static inline Player
play (Player *place, Player challenger)
{
  Player players[] = { challenger, *place };
  gboolean holder_wins = G_UNLIKELY (place->prefix == challenger.prefix)
                             ? wins_tie (place->source, challenger.source)
                             : place->prefix < challenger.prefix;

  /* Indexing, since no processor can predict who wins. */
  *place = players[!holder_wins];
  return players[holder_wins];
}

/* Plays the first round below @place, where the sources follow the inner places. */
static Player
set_up (PlaitMerger *merger, guint place)
{
  if (place >= merger->n_sources)
    return read_next (merger, &merger->sources[place - merger->n_sources]);

  merger->tree[place] = set_up (merger, 2 * place);
  return play (&merger->tree[place], set_up (merger, 2 * place + 1));
}

PlaitMerger *
plait_merger_new (PlaitTape *const *tapes, guint n_tapes)
{
  PlaitMerger *merger = g_new0 (PlaitMerger, 1);

  merger->n_sources = n_tapes;
  merger->sources = g_new0 (Source, n_tapes);
  merger->tree = g_new0 (Player, n_tapes);
  for (guint i = 0; i < n_tapes; i++)
    merger->sources[i].reader.tape = tapes[i];

  if (n_tapes > 0)
    merger->tree[0] = set_up (merger, 1);
  return merger;
}

void
plait_merger_free (PlaitMerger *merger)
{

  for (guint i = 0; i < merger->n_sources; i++)
    plait_tape_reader_clear (&merger->sources[i].reader);

  g_free (merger->sources);
  g_free (merger->tree);
  g_free (merger);
}

const PlaitEntry *
plait_merger_peek (const PlaitMerger *merger)
{
  if (merger->n_sources == 0 || merger->tree[0].source->has_ended || merger->failed != NULL)
    return NULL;
  return &merger->tree[0].source->entry;
}

void
plait_merger_advance (PlaitMerger *merger)
{
  Source *source = merger->tree[0].source;
  Player winner = read_next (merger, source);

  /* Other tapes are read before this one is again, which gives the prefetch time. */
  __builtin_prefetch (source->reader.next);

  for (gsize place = (merger->n_sources + (gsize) (source - merger->sources)) / 2; place > 0;
       place /= 2)
    winner = play (&merger->tree[place], winner);
  merger->tree[0] = winner;
}

gboolean
plait_merger_check (PlaitMerger *merger, GError **error)
{
  return merger->failed == NULL || plait_tape_reader_check (merger->failed, error);
}
