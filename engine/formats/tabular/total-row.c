#include "engine/formats/tabular/total-row.h"

/* Fewer figures than this add up to the next one by chance. */
#define FEWEST_ADDED_ROWS 3

/* These are also names, or parts of them. A word for a sum counts only at the start of a cell. */
#define TOTAL "tota(?:ls?|l[ei]|les|al|ux|is|lt)|gesamt|i alt|razem|celkem|spolu|toplam|jumlah|tổng"
#define SUM "sum(?:a|m[ae]|men)?|somm[ae]|soma"
#define ONLY_TOTAL                                                                                    \
  "(?:grand|sub|sous|eind)[- ]?tota+l|total g[eé]n?[eé]?rale?|insgesamt|"                           \
  "gesamt(?:summe|betrag|ergebnis)|(?:end|zwischen)summe|yhteensä|ogółem|összesen|ukupno|skupaj|" \
  "итого|всего|разом|усього|σύνολο|المجموع|الإجمالي|סה\"כ|합계|총계"
#define HAN_TOTAL "[合总總総小][计計]"

static PlaitPattern sure_pattern = { "^(?:(?:" TOTAL "|" SUM ") ?:|(?:" ONLY_TOTAL "|" HAN_TOTAL
                                     ")\\P{L}*$)",
                                     G_REGEX_CASELESS, NULL };
static PlaitPattern plain_pattern = { "^[^\\pL\\d]*(?:" TOTAL "|" SUM ")[^\\pL\\d]*$",
                                      G_REGEX_CASELESS, NULL };
static PlaitPattern mention_pattern = { "(?:(?<!\\pL)(?:" TOTAL "|" ONLY_TOTAL ")|^(?:" SUM
                                        "))(?!\\pL)|" HAN_TOTAL,
                                        G_REGEX_CASELESS, NULL };

static const PlaitSampledCell *
find_label (const PlaitSampledRow *row)
{
  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (cell->shape == PLAIT_SHAPE_WORDS &&
        (plait_pattern_matches (&mention_pattern, cell->text, NULL) ||
         plait_pattern_matches (&plain_pattern, cell->text, NULL)))
      return cell;
  return NULL;
}

gboolean
plait_row_has_total_label (const PlaitSampledRow *row)
{
  return find_label (row) != NULL;
}

/* After another cell, it is more likely a value than a label. */
static PlaitTotalLabel
weigh_label (const PlaitSampledRow *row, const PlaitSampledCell *cell)
{
  PlaitTotalLabel label = plait_pattern_matches (&sure_pattern, cell->text, NULL) ? PLAIT_LABEL_SURE
                          : plait_pattern_matches (&plain_pattern, cell->text, NULL)
                              ? PLAIT_LABEL_PLAIN
                              : PLAIT_LABEL_MENTION;

  return cell > row->cells ? MAX (label - 1, PLAIT_LABEL_MENTION) : label;
}

/* Whether @row fills each column that at least @fewest of the records do. */
static gboolean
fills_columns (const PlaitSampledRow *row, const GArray *records, guint fewest)
{
  for (guint i = 0; i < records->len; i++)
    if (plait_sampled_row_find (row, i) == NULL &&
        plait_column_count_filled (plait_survey_get (records, i)) >= MAX (fewest, 1))
      return FALSE;
  return TRUE;
}

/* A time is no date here, since times are added up. */
static gboolean
has_date (const PlaitSampledRow *row, const GArray *records)
{
  for (const PlaitSampledCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (cell->shape == PLAIT_SHAPE_DATE &&
        memchr (cell->text.data, ':', MIN (cell->text.len, 6)) == NULL &&
        plait_survey_get (records, cell->column).counts[PLAIT_SHAPE_DATE] > 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_figures (const GArray *records)
{
  for (guint i = 0; i < records->len; i++)
    if (plait_survey_get (records, i).n_values > 0)
      return TRUE;
  return FALSE;
}

PlaitTotalRow
plait_total_row_describe (const PlaitSampledRow *rows, guint index)
{
  const PlaitSampledRow *row = &rows[index];
  const PlaitSampledCell *label = find_label (row);
  g_autoptr (GArray) records = plait_survey_rows (rows, index);

  if (label == NULL || !has_figures (records))
    return (PlaitTotalRow){ .may_be_record = TRUE };

  PlaitTotalRow total = { weigh_label (row, label), .has_date = has_date (row, records),
                          .has_more_words = row->n_words > 1 };
  if (total.label == PLAIT_LABEL_MENTION)
    total.may_be_record = total.has_date || total.has_more_words ||
                          fills_columns (row, records, index);
  else if (total.label == PLAIT_LABEL_PLAIN)
    total.may_be_record = total.has_date || fills_columns (row, records, 1);
  return total;
}

gboolean
plait_row_may_be_bare_total (const PlaitSampledRow *rows, guint index)
{
  const PlaitSampledRow *row = &rows[index];
  g_autoptr (GArray) records = plait_survey_rows (rows, index);

  for (guint i = 0; i < records->len && row->n_words == 0 && row->n_values > 0; i++)
    {
      const PlaitSampledCell *cell = plait_sampled_row_find (row, i);

      if ((cell == NULL || cell->shape == PLAIT_SHAPE_FILLER) &&
          2 * plait_column_count_filled (plait_survey_get (records, i)) > index)
        return TRUE;
    }

  return FALSE;
}

PlaitTotalVerdict
plait_total_row_judge (PlaitTotalRow row, PlaitTotalsResult sums)
{
  gboolean are_sums = sums.n_figures > 0 && sums.n_sums == sums.n_figures;
  gboolean is_no_chance = are_sums && sums.n_telling > 0 && sums.fewest_rows >= FEWEST_ADDED_ROWS;

  if (row.label == PLAIT_LABEL_NONE)
    return is_no_chance ? PLAIT_TOTAL_HAS_SUMS : PLAIT_TOTAL_IS_RECORD;

  gboolean is_named_so = row.label >= PLAIT_LABEL_PLAIN || (is_no_chance && !row.has_more_words);
  if (are_sums && !row.is_followed && (!row.may_be_record || (is_named_so && !row.has_date)))
    return PLAIT_TOTAL_IS_TOTAL;

  /* A row with some of the sums, beside an average say, is no firm that is called Total. */
  if (sums.n_telling > 0)
    return PLAIT_TOTAL_HAS_SUMS;
  return row.may_be_record ? PLAIT_TOTAL_IS_RECORD : PLAIT_TOTAL_LACKS_SUMS;
}
