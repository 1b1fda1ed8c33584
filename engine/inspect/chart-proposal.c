/* Proposes a chart. Each use for a column has a rating, and the best column wins, or of several the
 * first. A rating of 0 rules a column out. */
#include "engine/inspect/charting.h"

#define MAX_BARS 60
#define MAX_SERIES 6

/* Series are proposed only where each would have about this many rows. */
#define MIN_SERIES_ROWS 3

/* Columns share an axis only if the greatest values of each are within this factor. */
#define MAX_SIZE_RATIO 5

typedef guint (*Rating) (const PlaitChartColumn *column);

/* Numbers that name things, amounts that add up, and levels that do not. */
static const char *const label_words[] = { "id",  "no",   "nr",       "number", "code",
                                           "key", "zip",  "postcode", "plz",    "phone",
                                           "sku", "year", "month",    "week",   NULL };
static const char *const amount_words[] = { "amount", "total",  "sum",     "sales",   "revenue",
                                            "betrag", "umsatz", "importe", "montant", NULL };
static const char *const level_words[] = { "price",  "rate",        "ratio", "percent", "pct",
                                           "mean",   "average",     "avg",   "age",     "score",
                                           "rating", "temperature", "temp",  "preis",   "precio",
                                           "prix",   NULL };

static const char *const count_words[] = { "count",      "rows",  "qty",    "quantity", "anzahl",
                                           "zeilenzahl", "filas", "lignes", NULL };

/* Words end at anything but a letter, and before a capital that follows a small letter. */
static gboolean
has_word (const char *name, const char *const *words)
{
  for (const char *at = name; *at != '\0';)
    {
      gsize length = 0;

      while (g_ascii_isalpha (at[length]) &&
             !(length > 0 && g_ascii_islower (at[length - 1]) && g_ascii_isupper (at[length])))
        length++;

      g_autofree char *word = g_ascii_strdown (at, (gssize) length);

      if (g_strv_contains (words, word))
        return TRUE;
      at += MAX (length, 1);
    }

  return FALSE;
}

static gboolean
is_measure (const PlaitChartColumn *column)
{
  return column->scale == PLAIT_SCALE_NUMBER && !column->is_label &&
         (column->has_fractions || !has_word (column->name, label_words));
}

static guint
rate_measure (const PlaitChartColumn *column)
{
  if (!is_measure (column))
    return 0;
  return has_word (column->name, amount_words) ? 3 : column->has_fractions ? 2 : 1;
}

static guint
rate_number (const PlaitChartColumn *column)
{
  return column->scale == PLAIT_SCALE_NUMBER ? 1 + rate_measure (column) : 0;
}

static guint
rate_time (const PlaitChartColumn *column)
{
  return column->scale == PLAIT_SCALE_TIME && column->n_distinct > 2;
}

static guint
rate_category (const PlaitChartColumn *column)
{
  if (column->n_distinct < 2 || column->n_distinct > MAX_BARS || is_measure (column) ||
      rate_time (column) > 0)
    return 0;
  if (column->scale == PLAIT_SCALE_NUMBER)
    return 1;

  /* A name that repeats is likelier a group than an id is. */
  return 2 + (column->n_distinct < column->n_filled) + !has_word (column->name, label_words);
}

static guint
rate_bars (const PlaitChartColumn *column)
{
  if (rate_category (column) > 0)
    return 3 + rate_category (column);
  return rate_time (column) > 0                                      ? 3
         : column->scale == PLAIT_SCALE_TEXT && column->n_filled > 0 ? 2
                                                                     : 1;
}

static guint
rate_line (const PlaitChartColumn *column)
{
  if (rate_time (column) > 0)
    return 4;
  return column->scale != PLAIT_SCALE_NUMBER ? 1 + (rate_category (column) > 0)
         : is_measure (column)               ? 1
                                             : 3;
}

static guint
rate_position (const PlaitChartColumn *column)
{
  return is_measure (column)                 ? 4
         : column->scale == PLAIT_SCALE_TIME ? 3
         : column->has_numbers               ? 2
                                             : 1;
}

static guint
rate_spread (const PlaitChartColumn *column)
{
  return rate_position (column) + rate_measure (column);
}

static guint
rate_series (const PlaitChartColumn *column)
{
  return column->scale == PLAIT_SCALE_TEXT && column->n_distinct > 1 &&
         column->n_distinct <= MAX_SERIES &&
         column->n_filled >= MIN_SERIES_ROWS * column->n_distinct;
}

/* Of those that no role of @spec has. @spec may be NULL. */
static const PlaitChartColumn *
find_best (const GArray *columns, Rating rate, const PlaitChartSpec *spec)
{
  const PlaitChartColumn *best = NULL;
  guint best_rating = 0;

  for (guint i = 0; i < columns->len; i++)
    {
      const PlaitChartColumn *column = &g_array_index (columns, PlaitChartColumn, i);
      guint rating = rate (column);

      for (guint role = 0; spec != NULL && role < PLAIT_N_CHART_ROLES; role++)
        if (g_strcmp0 (spec->fields[role], column->path) == 0)
          rating = 0;
      if (rating > best_rating)
        {
          best = column;
          best_rating = rating;
        }
    }

  return best;
}

/* A role that has a field keeps it. */
static void
fill (const GArray *columns, PlaitChartSpec *spec, PlaitChartRole role, Rating rate)
{
  const PlaitChartColumn *best = spec->fields[role] == NULL ? find_best (columns, rate, spec)
                                                            : NULL;

  if (best != NULL)
    spec->fields[role] = g_strdup (best->path);
}

static PlaitChartOp
choose_op (const char *y)
{
  if (y == NULL)
    return PLAIT_CHART_COUNT;
  return has_word (y, level_words) && !has_word (y, amount_words) ? PLAIT_CHART_MEAN
                                                                  : PLAIT_CHART_SUM;
}

static void
fill_all (const GArray *columns, PlaitChartSpec *spec)
{
  static const Rating x_ratings[] = {
    [PLAIT_CHART_BAR] = rate_bars,
    [PLAIT_CHART_LINE] = rate_line,
    [PLAIT_CHART_SCATTER] = rate_position,
    [PLAIT_CHART_HISTOGRAM] = rate_spread,
  };

  if (spec->kind != PLAIT_CHART_HISTOGRAM)
    fill (columns, spec, PLAIT_CHART_Y,
          spec->kind == PLAIT_CHART_SCATTER ? rate_number : rate_measure);
  fill (columns, spec, PLAIT_CHART_X, x_ratings[spec->kind]);

  /* The only column cannot be left without an axis. */
  if (spec->fields[PLAIT_CHART_X] == NULL)
    spec->fields[PLAIT_CHART_X] = spec->kind == PLAIT_CHART_SCATTER
                                      ? g_strdup (spec->fields[PLAIT_CHART_Y])
                                      : g_steal_pointer (&spec->fields[PLAIT_CHART_Y]);
  spec->op = spec->all_numbers ? PLAIT_CHART_SUM : choose_op (spec->fields[PLAIT_CHART_Y]);
}

static PlaitChartKind
choose_kind (const GArray *columns)
{
  const PlaitChartColumn *category = find_best (columns, rate_category, NULL);
  guint n_measures = 0;

  for (guint i = 0; i < columns->len; i++)
    n_measures += is_measure (&g_array_index (columns, PlaitChartColumn, i));

  if (find_best (columns, rate_time, NULL) != NULL)
    return PLAIT_CHART_LINE;
  if (n_measures == 0 ||
      (category != NULL && (category->scale != PLAIT_SCALE_NUMBER || n_measures == 1)))
    return PLAIT_CHART_BAR;
  return n_measures > 1 ? PLAIT_CHART_SCATTER : PLAIT_CHART_HISTOGRAM;
}

/* A cross-tab's columns are named after values, such as months, and not after what they measure. */
static gboolean
is_named_after_a_value (const PlaitChartColumn *column)
{
  return g_ascii_isdigit (column->name[0]) ||
         (is_measure (column) && !has_word (column->name, amount_words) &&
          !has_word (column->name, level_words) && !has_word (column->name, count_words));
}

/* One column that names the rows, and then several of like numbers. */
static gboolean
is_cross_tab (const GArray *columns)
{
  const PlaitChartColumn *first = (const PlaitChartColumn *) columns->data;
  gboolean are_numbered = TRUE;
  double least = G_MAXDOUBLE;
  double greatest = 0;

  if (columns->len < 3 || first->scale == PLAIT_SCALE_NUMBER ||
      first->n_distinct != first->n_filled || first->n_distinct > MAX_BARS)
    return FALSE;

  for (const PlaitChartColumn *column = first + 1; column < first + columns->len; column++)
    {
      if (column->scale != PLAIT_SCALE_NUMBER || !is_named_after_a_value (column))
        return FALSE;
      are_numbered &= g_ascii_isdigit (column->name[0]);
      least = MIN (least, column->greatest);
      greatest = MAX (greatest, column->greatest);
    }

  return are_numbered || greatest <= MAX_SIZE_RATIO * least;
}

PlaitChartSpec *
plait_chart_propose (const GArray *columns)
{
  PlaitChartSpec *spec = g_new0 (PlaitChartSpec, 1);

  spec->kind = choose_kind (columns);
  spec->all_numbers = is_cross_tab (columns);
  if (spec->all_numbers && spec->kind != PLAIT_CHART_LINE)
    spec->kind = PLAIT_CHART_BAR;
  fill_all (columns, spec);
  if (spec->kind != PLAIT_CHART_HISTOGRAM)
    fill (columns, spec, PLAIT_CHART_SERIES, rate_series);
  return spec;
}

PlaitChartSpec *
plait_chart_propose_kind (const GArray *columns, const PlaitChartSpec *earlier, PlaitChartKind kind)
{
  PlaitChartSpec *spec = plait_chart_spec_copy (earlier);
  char **fields = spec->fields;

  spec->kind = kind;
  if (kind == earlier->kind ||
      (plait_chart_spec_adds_up (earlier) && plait_chart_spec_adds_up (spec)))
    return spec;

  /* The number that was measured stays, and the rest is proposed anew. */
  char *measure = g_strdup (plait_chart_spec_get_field (
      earlier, earlier->kind == PLAIT_CHART_HISTOGRAM ? PLAIT_CHART_X : PLAIT_CHART_Y));
  const PlaitChartColumn *column = plait_chart_columns_find (columns, measure);
  g_autofree char *series = g_steal_pointer (&fields[PLAIT_CHART_SERIES]);

  if (column == NULL || column->scale != PLAIT_SCALE_NUMBER)
    g_clear_pointer (&measure, g_free);
  g_clear_pointer (&fields[PLAIT_CHART_X], g_free);
  g_clear_pointer (&fields[PLAIT_CHART_Y], g_free);
  fields[kind == PLAIT_CHART_HISTOGRAM ? PLAIT_CHART_X : PLAIT_CHART_Y] = measure;
  fill_all (columns, spec);
  if (g_strcmp0 (series, fields[PLAIT_CHART_X]) != 0)
    fields[PLAIT_CHART_SERIES] = g_steal_pointer (&series);
  return spec;
}

void
plait_chart_propose_op (const GArray *columns, PlaitChartSpec *spec, PlaitChartOp op)
{
  const PlaitChartColumn *best = find_best (columns, rate_number, NULL);

  spec->op = op;
  spec->all_numbers &= op != PLAIT_CHART_COUNT;
  if (op != PLAIT_CHART_COUNT && spec->fields[PLAIT_CHART_Y] == NULL && best != NULL)
    spec->fields[PLAIT_CHART_Y] = g_strdup (best->path);
}
