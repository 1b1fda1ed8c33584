#include "engine/explain/key-table.h"

/* What a key takes beside its text: its count, its family, their slots, and room to grow. */
#define BYTES_PER_KEY 192

#define KEYS_PER_BLOCK 1024

PlaitKeyTable *
plait_key_table_new (void)
{
  PlaitKeyTable *table = g_new0 (PlaitKeyTable, 1);

  table->keys = plait_names_new ();
  table->counts = g_array_new (FALSE, TRUE, sizeof (PlaitKeyCount));
  table->spellings = g_string_new (NULL);
  return table;
}

void
plait_key_table_free (PlaitKeyTable *table)
{
  plait_names_free (table->keys);
  g_array_unref (table->counts);
  plait_names_free (table->family_keys);
  g_clear_pointer (&table->families, g_array_unref);
  g_string_free (table->spellings, TRUE);
  plait_key_encoder_free (table->loosest);
  g_free (table);
}

gsize
plait_key_table_get_size (const PlaitKeyTable *table)
{
  return (gsize) table->counts->len * BYTES_PER_KEY + 3 * table->key_bytes +
         table->spellings->allocated_len;
}

/* Returns whether the key is new to @side, so that the caller must append its spelling. */
static inline gboolean
count_rows (PlaitKeyTable *table, guint key, guint side, guint64 first_row, guint64 n_rows)
{
  PlaitKeyCount *count = plait_key_table_get (table, key);

  count->rows[side] += n_rows;
  if (count->rows[side] > n_rows)
    return FALSE;

  count->first_row[side] = first_row;
  count->spelling[side] = table->spellings->len;
  if (count->rows[!side] == 0)
    table->key_bytes += plait_names_get (table->keys, key).len;
  return TRUE;
}

static void
append_spelling (GString *out, const GPtrArray *paths, PlaitSpan row)
{
  plait_decision_append_values (out, paths, row);
  g_string_append_c (out, '\0');
}

void
plait_key_table_add_rows (PlaitKeyTable *table,
                          const PlaitJoinPlan *plan,
                          guint side,
                          const PlaitBatch *rows,
                          const PlaitSpanList *keys,
                          guint64 position)
{
  g_autofree guint *numbers = g_new (guint, rows->n_records);

  plait_names_add_many (table->keys, keys->items, rows->n_records, numbers);
  g_array_set_size (table->counts, plait_names_get_count (table->keys));

  for (guint i = 0; i < rows->n_records; i++)
    if (numbers[i] != PLAIT_NO_NAME)
      __builtin_prefetch (plait_key_table_get (table, numbers[i]));

  for (guint i = 0; i < rows->n_records; i++)
    if (numbers[i] != PLAIT_NO_NAME && count_rows (table, numbers[i], side, position + i, 1))
      append_spelling (table->spellings, plan->sides[side].keys, plait_batch_get (rows, i));
}

void
plait_key_table_add_count (PlaitKeyTable *table,
                           guint side,
                           PlaitSpan key,
                           PlaitSpan spelling,
                           guint64 first_row,
                           guint64 n_rows)
{
  guint number = plait_names_add (table->keys, key);

  g_array_set_size (table->counts, plait_names_get_count (table->keys));

  PlaitKeyCount *count = plait_key_table_get (table, number);

  if (!count_rows (table, number, side, first_row, n_rows) && count->first_row[side] <= first_row)
    return;

  count->first_row[side] = first_row;
  count->spelling[side] = table->spellings->len;
  plait_append (table->spellings, spelling);
  g_string_append_c (table->spellings, '\0');
}

gboolean
plait_key_table_encode (const PlaitKeyTable *table,
                        const PlaitKeyCount *count,
                        PlaitKeyEncoder *encoder,
                        GString *out)
{
  return plait_key_encode_parts (
      encoder, plait_span_of_text (plait_key_table_spell_either (table, count)), out);
}

PlaitSpan
plait_key_table_get_loosest (const PlaitKeyTable *table,
                             guint family,
                             const PlaitKeyCount *count,
                             GString *scratch)
{
  if (!g_array_index (table->families, PlaitFamily, family).has_dates)
    return plait_names_get (table->family_keys, family);

  plait_key_table_encode (table, count, table->loosest, g_string_truncate (scratch, 0));
  return plait_span_of_string (scratch);
}

/* Every rule that could change a key, and perhaps some more, from a glance at its JSON. */
static PlaitKeyRules
find_changing_rules (const char *spelling)
{
  PlaitKeyRules rules = 0;
  gboolean is_in_text = FALSE;

  for (const char *at = spelling; *at != '\0'; at++)
    {
      if ((guchar) *at >= 0x80 || *at == '\\')
        return PLAIT_MERGING_RULES;
      if (g_ascii_isupper (*at))
        rules |= PLAIT_KEY_IGNORE_CASE;

      /* What is left without its punctuation may be a number. */
      if (is_in_text && *at != '"' && !g_ascii_isalnum (*at))
        rules |= PLAIT_KEY_IGNORE_PUNCTUATION | PLAIT_KEY_IGNORE_LEADING_ZEROS | PLAIT_KEY_NUMBERS;
      if (*at != '"')
        continue;

      is_in_text = !is_in_text;
      if (at[-1] == ' ' || at[1] == ' ')
        rules |= PLAIT_KEY_TRIM;
      if (at[1] == '0' || at[1] == ' ')
        rules |= PLAIT_KEY_IGNORE_LEADING_ZEROS;
      if (g_ascii_isdigit (at[1]) || strchr (" +-.", at[1]) != NULL)
        rules |= PLAIT_KEY_NUMBERS;
    }

  return rules;
}

static void
group_block (PlaitKeyTable *table, PlaitKeyRules rules, guint first, guint n_keys)
{
  g_autoptr (PlaitKeyEncoder) merging = plait_key_encoder_new (rules | PLAIT_MERGING_RULES);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (PlaitSpanList) family_keys = plait_span_list_new (n_keys);
  PlaitFamily alone[KEYS_PER_BLOCK];
  guint numbers[KEYS_PER_BLOCK];

  for (guint i = 0; i < n_keys; i++)
    {
      const PlaitKeyCount *count = plait_key_table_get (table, first + i);
      const char *spelling = plait_key_table_spell_either (table, count);
      PlaitDateStyle style = (rules & PLAIT_KEY_DATES)
                                 ? PLAIT_NO_DATES
                                 : plait_date_style_find (plait_span_of_text (spelling), scratch);

      table->date_style = plait_date_style_merge (table->date_style, style);
      alone[i] = (PlaitFamily){
        .first = first + i,
        .changed_by = find_changing_rules (spelling),
        .has_dates = style != PLAIT_NO_DATES && style != PLAIT_DATES_IN_DIGITS,
      };
      if (alone[i].changed_by == 0)
        plait_append (family_keys->bytes, plait_names_get (table->keys, first + i));
      else
        alone[i].is_blank = !plait_key_table_encode (table, count, merging, family_keys->bytes);
      plait_span_list_end_item (family_keys);
    }

  plait_names_add_many (table->family_keys, family_keys->items, n_keys, numbers);
  for (guint i = 0; i < n_keys; i++)
    {
      PlaitKeyCount *count = plait_key_table_get (table, first + i);

      count->next = PLAIT_NO_NAME;
      if (numbers[i] == table->families->len)
        {
          g_array_append_val (table->families, alone[i]);
          continue;
        }

      PlaitFamily *family = &g_array_index (table->families, PlaitFamily, numbers[i]);

      count->next = family->first;
      family->first = first + i;
      family->changed_by |= alone[i].changed_by;
      family->has_dates |= alone[i].has_dates;
    }
}

void
plait_key_table_group (PlaitKeyTable *table, PlaitKeyRules rules, GCancellable *cancellable)
{
  guint n_keys = table->counts->len;

  table->loosest = plait_key_encoder_new (rules | PLAIT_LOOSENING_RULES);
  table->family_keys = plait_names_new ();
  table->families = g_array_new (FALSE, FALSE, sizeof (PlaitFamily));
  for (guint first = 0; first < n_keys && !g_cancellable_is_cancelled (cancellable);
       first += KEYS_PER_BLOCK)
    group_block (table, rules, first, MIN (KEYS_PER_BLOCK, n_keys - first));
}

void
plait_key_table_keep_apart (PlaitKeyTable *table)
{
  table->family_keys = plait_names_new ();
  table->families = g_array_new (FALSE, FALSE, sizeof (PlaitFamily));
  for (guint key = 0; key < table->counts->len; key++)
    {
      plait_key_table_get (table, key)->next = PLAIT_NO_NAME;
      plait_names_add (table->family_keys, plait_names_get (table->keys, key));
      g_array_append_vals (table->families, &(PlaitFamily){ .first = key }, 1);
    }
}
