/* Why a join's rows do and do not match. An explanation is reference-counted, owns all that it
 * points to, and does not change once it has been handed out.
 *
 * A key is spelled as a JSON array of its parts, as the first row that has it gives them. */
#pragma once

#include "engine/nodes/merge/join/join-plan.h"
#include "engine/nodes/merge/join/join-report.h"
#include "engine/record/date.h"
#include "engine/record/key-rules.h"

#define PLAIT_MAX_HEAVIEST_KEYS 5
#define PLAIT_MAX_SUGGESTIONS 5
#define PLAIT_MAX_NEAR_MISSES 100 /* For each side. */
#define PLAIT_MAX_DOUBTFUL 100
#define PLAIT_MAX_OTHER_CANDIDATES 2
#define PLAIT_LEAST_OTHER_SIMILARITY 10 /* In hundredths. Less is a few letters in common. */

typedef enum
{
  PLAIT_ROW_MATCHED,
  PLAIT_ROW_UNMATCHED,
  PLAIT_ROW_BLANK_KEY,
  PLAIT_N_ROW_FATES,
} PlaitRowFate;

typedef struct
{
  char *key;
  guint64 rows[PLAIT_N_SIDES];
  guint64 output_rows;
  guint64 first_row; /* In A. It settles ties. */
} PlaitHeavyKey;

/* How a source should read the dates in a key field. */
typedef struct
{
  guint side;
  char *source; /* Its id. */
  char *column;
  char *format;
  PlaitDateOrder order;
} PlaitDateFormat;

/* Returns an array that owns its PlaitDateFormats. */
GArray *plait_date_formats_new (void);

/* Further key rules, date formats or both, under which more rows of A match. */
typedef struct
{
  PlaitKeyRules rules;
  GArray *date_formats; /* NULL for none. */
  guint64 gains;
  guint64 output_rows;
  char *example[PLAIT_N_SIDES]; /* Two keys that it brings together. */
} PlaitFix;

/* A key that only one side has. */
typedef struct
{
  guint side;
  char *key;
  guint64 rows;
  guint64 first_row;
  char *nearest;     /* On the other side; NULL if none there is like it. */
  gboolean is_alike; /* Key rules would make the two equal. */
} PlaitNearMiss;

typedef struct
{
  char *b;          /* Its values, spelled as a key is. NULL for no row. */
  guint similarity; /* In hundredths. */
} PlaitLikeRow;

/* A pair for a person to accept or reject. */
typedef struct
{
  char *a;      /* Its values, spelled as a key is. */
  guint64 rows; /* Of A that have them. */
  PlaitLikeRow best;
  gboolean is_matched;
  PlaitLikeRow others[PLAIT_MAX_OTHER_CANDIDATES]; /* The next best. */
} PlaitDoubt;

void plait_doubt_clear (PlaitDoubt *doubt);

typedef struct
{
  GStrv keys[PLAIT_N_SIDES];      /* Paths, paired in order. */
  char *rows_path[PLAIT_N_SIDES]; /* The array to take the rows from, or NULL to leave that be. */
  guint64 matched;                /* Rows of A's sample that find their key in B's, */
  guint64 matched_loosely;        /* and those that would under every rule that a fix may add. */
  guint64 rows;                   /* All in A's sample. */
  double score;                   /* Above zero; around one for a sound key. */
} PlaitSuggestion;

typedef struct
{
  PlaitJoinSide sides[PLAIT_N_SIDES];
  guint64 duplicate_keys[PLAIT_N_SIDES];
  guint64 unmatched_keys[PLAIT_N_SIDES];
  gboolean repeats[PLAIT_N_SIDES]; /* Some matching key is in several rows of that side. */
  guint64 output_rows;
  gboolean breaks_cardinality; /* The run would fail for it. */
  gboolean explodes;           /* It puts out far more than it takes in. */
  GArray *heaviest_keys;       /* Of PlaitHeavyKey. */
} PlaitForecast;

typedef struct
{
  PlaitMatch match;
  gboolean is_keyed;     /* It is not a position or cross join. */
  gboolean has_forecast; /* Without one, there are only suggestions. */
  char *key_error;       /* Why there is none though keys are set, or NULL. */
  gboolean by_key_alone; /* The join has a condition, of which nothing here takes account. */
  char *slow_condition;  /* NULL, or a message on how to have that tested on fewer pairs. */
  char *first_unmatched; /* NULL, or why a row of A misses, in a nearest or range join. */
  PlaitForecast forecast;

  GArray *fixes; /* Of PlaitFix, best first. */

  GArray *near_misses; /* Of PlaitNearMiss: A's and then B's, in the order of their rows. */
  gboolean near_misses_are_sampled;

  /* Of PlaitDoubt. In a similar join, the least certain first; in an exact one, the near misses of
   * A that have a nearest key, the most similar first. */
  GArray *doubtful;

  /* Of a similar join, in hundredths. */
  int threshold;
  gboolean threshold_is_chosen;  /* From the data. */
  guint64 similarities[100 + 1]; /* How many rows of A have each as their best, unless accepted. */

  /* Of an exact join: more rows of A would match by similar text, and how many; 0 if not known. */
  gboolean offers_similar;
  guint64 similar_gains;

  GArray *suggestions; /* Of PlaitSuggestion, best first. */
  gboolean suggestions_are_sampled;
} PlaitExplanation;

PlaitExplanation *plait_explanation_new (void);
PlaitExplanation *plait_explanation_ref (PlaitExplanation *explanation);
void plait_explanation_unref (PlaitExplanation *explanation);

/* As g_set_object(): makes @slot a reference to @explanation, and returns whether it changed. */
gboolean plait_explanation_set (PlaitExplanation **slot, PlaitExplanation *explanation);

/* How many rows of A a similar join would match at another @threshold. It is an estimate where rows
 * compete for partners. */
guint64 plait_explanation_count_matches_at (const PlaitExplanation *explanation, int threshold);

/* The public form that --json prints: indented, and ending in a line feed. The caller frees it. */
char *plait_explanation_to_json (const PlaitExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitExplanation, plait_explanation_unref)
