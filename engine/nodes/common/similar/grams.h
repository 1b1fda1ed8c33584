/* The set of short runs of letters in a normal text (words.h). Each word is padded with a space at
 * both ends, and one with marks in it is taken both in parts and whole. An ideograph counts as two
 * letters. A gram is known by a hash, which is the same in every run. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  guint32 hash; /* Never 0. */
  guint word;   /* The first that has it, from 0. */
} PlaitGram;

typedef struct
{
  guint32 hash;
  float weight;
} PlaitGramSlot;

/* It starts as zeros. */
typedef struct
{
  PlaitGram *grams;
  guint count;

  /*< private >*/
  PlaitGramSlot *slots;
  guint mask;
  gsize room;
} PlaitGramSet;

void plait_gram_set_clear (PlaitGramSet *set);

/* Empties it, and makes room for @count grams. */
void plait_gram_set_reset (PlaitGramSet *set, gsize count);
void plait_gram_set_add (PlaitGramSet *set, guint32 hash, guint word);

/* Makes it the grams of @text by which similarity goes, which are three letters wide. */
void plait_gram_set_cut (PlaitGramSet *set, PlaitSpan text);

/* Makes it rarer ones, for finding @text among very many. They are four letters wide. A text of few
 * words also has one for each end of a word together with each end of another, since a slip spares
 * one end of its word. */
void plait_gram_set_cut_rare (PlaitGramSet *set, PlaitSpan text);

/* Then adds each number in that @text, as a gram of another kind. */
void plait_gram_set_add_numbers (PlaitGramSet *set, PlaitSpan text);

static inline gboolean
plait_gram_is_number (guint32 hash)
{
  return (hash & 1) != 0;
}

/* The slot of @hash, or else an empty one, which is all zeros. */
static inline PlaitGramSlot *
plait_gram_set_find (const PlaitGramSet *set, guint32 hash)
{
  guint slot = hash >> 2;

  while (set->slots[slot & set->mask].hash != 0 && set->slots[slot & set->mask].hash != hash)
    slot++;
  return &set->slots[slot & set->mask];
}

static inline guint32
plait_gram_mix (guint64 value)
{
  value = (value ^ value >> 31) * 0x9e3779b97f4a7c15U;
  value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9U;
  return (guint32) (value >> 32);
}

/* A hash of any bytes that is the same in every run. */
guint32 plait_gram_hash_text (PlaitSpan text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitGramSet, plait_gram_set_clear)
