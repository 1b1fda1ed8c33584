#include "engine/trace/spot-set.h"

#define WORD_BITS 64

static void
words_free (gpointer words)
{
  if (words != NULL)
    g_array_unref (words);
}

PlaitSpotSet *
plait_spot_set_new (void)
{
  return g_ptr_array_new_with_free_func (words_free);
}

static guint
place_of (PlaitTrailSpot spot)
{
  return spot.index * PLAIT_N_LANES + spot.lane;
}

static guint64
bit_of (PlaitTrailSpot spot)
{
  return (guint64) 1 << (spot.number % WORD_BITS);
}

/* The word that holds @spot; NULL if that is past every member. */
static guint64 *
find_word (const PlaitSpotSet *set, PlaitTrailSpot spot)
{
  const GArray *words = place_of (spot) < set->len ? set->pdata[place_of (spot)] : NULL;

  if (words == NULL || spot.number / WORD_BITS >= words->len)
    return NULL;
  return &g_array_index (words, guint64, spot.number / WORD_BITS);
}

static guint64 *
make_word (PlaitSpotSet *set, PlaitTrailSpot spot)
{
  guint place = place_of (spot);

  if (place >= set->len)
    g_ptr_array_set_size (set, (int) place + 1);
  if (set->pdata[place] == NULL)
    set->pdata[place] = g_array_new (FALSE, TRUE, sizeof (guint64));

  GArray *words = set->pdata[place];
  guint word = (guint) (spot.number / WORD_BITS);

  if (word >= words->len)
    g_array_set_size (words, word + 1);
  return &g_array_index (words, guint64, word);
}

gboolean
plait_spot_set_add (PlaitSpotSet *set, PlaitTrailSpot spot)
{
  guint64 *word = make_word (set, spot);
  gboolean is_new = (*word & bit_of (spot)) == 0;

  *word |= bit_of (spot);
  return is_new;
}

gboolean
plait_spot_set_contains (const PlaitSpotSet *set, PlaitTrailSpot spot)
{
  const guint64 *word = find_word (set, spot);

  return word != NULL && (*word & bit_of (spot)) != 0;
}

gboolean
plait_spot_set_find (const PlaitSpotSet *set, PlaitTrailSpot *spot)
{
  const guint64 *word;

  while ((word = find_word (set, *spot)) != NULL)
    {
      guint64 rest = *word >> (spot->number % WORD_BITS);

      if (rest != 0)
        {
          spot->number += (guint) __builtin_ctzll (rest);
          return TRUE;
        }
      spot->number += WORD_BITS - spot->number % WORD_BITS;
    }

  return FALSE;
}

gboolean
plait_spot_set_carry (const PlaitSpotSet *from,
                      PlaitTrailSpot from_spot,
                      PlaitSpotSet *to,
                      PlaitTrailSpot to_spot)
{
  gboolean has_any = FALSE;

  for (; plait_spot_set_find (from, &from_spot); from_spot.number++)
    {
      to_spot.number = from_spot.number;
      plait_spot_set_add (to, to_spot);
      has_any = TRUE;
    }

  return has_any;
}
