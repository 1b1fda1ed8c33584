/* The distinct keys of both sides of a join, and how many rows have each.
 *
 * Keys that would be equal under all of PLAIT_MERGING_RULES are a family. Those cannot join keys
 * of different families, so each family can be studied alone, and a table may hold just some. */
#pragma once

#include "engine/explain/date-style.h"
#include "engine/explain/join-keys.h"
#include "engine/record/key.h"
#include "engine/record/names.h"

typedef struct
{
  guint64 rows[PLAIT_N_SIDES];

  /* Only for a side that has some. */
  guint64 first_row[PLAIT_N_SIDES];
  gsize spelling[PLAIT_N_SIDES]; /* Where it starts in the table's spellings. */

  guint next; /* In its family, or PLAIT_NO_NAME. */
} PlaitKeyCount;

typedef struct
{
  guint first;              /* Of its keys. */
  PlaitKeyRules changed_by; /* No other rule makes any difference to them. */
  gboolean is_blank;        /* Some rules make them blank. */
  gboolean has_dates;       /* The rule "dates" is not in force, and might change them. */
} PlaitFamily;

typedef struct
{
  PlaitNames *keys; /* Encoded, and numbered as @counts is. */
  GArray *counts;   /* Of PlaitKeyCount. */

  /* NULL until it is grouped. */
  PlaitNames *family_keys;   /* Encoded, and numbered as @families is. */
  GArray *families;          /* Of PlaitFamily. */
  PlaitDateStyle date_style; /* Of all its keys, unless the rule "dates" is in force. */

  /*< private >*/
  GString *spellings; /* Each ends in a NUL. */
  gsize key_bytes;
  PlaitKeyEncoder *loosest; /* Once it is grouped. */
} PlaitKeyTable;

PlaitKeyTable *plait_key_table_new (void);
void plait_key_table_free (PlaitKeyTable *table);

/* Counts @rows, which have the encoded @keys and start at @position in all of their @side. */
void plait_key_table_add_rows (PlaitKeyTable *table,
                               const PlaitJoinPlan *plan,
                               guint side,
                               const PlaitBatch *rows,
                               const PlaitSpanList *keys,
                               guint64 position);

/* Counts what another table had counted. A key keeps the spelling of its earliest row. */
void plait_key_table_add_count (PlaitKeyTable *table,
                                guint side,
                                PlaitSpan key,
                                PlaitSpan spelling,
                                guint64 first_row,
                                guint64 n_rows);

/* Finds the families, after which nothing may be added. Once cancelled, it leaves keys out. */
void plait_key_table_group (PlaitKeyTable *table, PlaitKeyRules rules, GCancellable *cancellable);

/* The same, but makes each key a family of its own, whatever its spelling. */
void plait_key_table_keep_apart (PlaitKeyTable *table);

/* About how much memory it takes once it is grouped. */
gsize plait_key_table_get_size (const PlaitKeyTable *table);

static inline PlaitKeyCount *
plait_key_table_get (const PlaitKeyTable *table, guint key)
{
  return &g_array_index (table->counts, PlaitKeyCount, key);
}

/* How @side, which must have the key, spells it. */
static inline const char *
plait_key_table_spell (const PlaitKeyTable *table, const PlaitKeyCount *count, guint side)
{
  return table->spellings->str + count->spelling[side];
}

/* Keys that are equal stay so under further rules, so either side's spelling stands for both. */
static inline const char *
plait_key_table_spell_either (const PlaitKeyTable *table, const PlaitKeyCount *count)
{
  return plait_key_table_spell (table, count, count->rows[PLAIT_A] > 0 ? PLAIT_A : PLAIT_B);
}

/* Appends the key as @encoder sees it, and returns FALSE if that makes it blank. */
gboolean plait_key_table_encode (const PlaitKeyTable *table,
                                 const PlaitKeyCount *count,
                                 PlaitKeyEncoder *encoder,
                                 GString *out);

/* The key of @count, which is in number @family, under every rule that a fix may add. The result
 * may be held in @scratch. Only one thread at a time may call it. */
PlaitSpan plait_key_table_get_loosest (const PlaitKeyTable *table,
                                       guint family,
                                       const PlaitKeyCount *count,
                                       GString *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitKeyTable, plait_key_table_free)
