/* Which values of a column are to be kept, and the condition that says so. It has no widgets. */
#pragma once

#include "engine/inspect/column-values.h"
#include "engine/inspect/table-summary.h"

typedef struct _PlaitValueFilter PlaitValueFilter;

/* It starts by keeping everything. @column must outlive it. If that @has_unreadable cells, a range
 * leaves them out, rather than failing their records. */
PlaitValueFilter *plait_value_filter_new (const PlaitColumn *column, gboolean has_unreadable);
void plait_value_filter_free (PlaitValueFilter *filter);

/* Takes over the @values that were found by @search, which may be NULL. Until a tick is changed,
 * a search keeps just what it finds. */
void plait_value_filter_take_values (PlaitValueFilter *filter,
                                     PlaitColumnValues *values,
                                     const char *search);

/* The entries are the values, after one for blank cells if there are any and nothing is searched
 * for. An entry's value belongs to the filter, and has no text if it is that one. */
guint plait_value_filter_get_n_entries (const PlaitValueFilter *filter);
const PlaitColumnValue *plait_value_filter_get_entry (const PlaitValueFilter *filter, guint entry);

gboolean plait_value_filter_is_ticked (const PlaitValueFilter *filter, guint entry);
void plait_value_filter_tick (PlaitValueFilter *filter, guint entry, gboolean is_ticked);

/* Without a search, this covers the values that are not listed too. */
void plait_value_filter_tick_all (PlaitValueFilter *filter, gboolean is_ticked);

/* Whether it keeps the values that are not among its entries, such as one that is new next month.
 * Setting that changes no entry's tick, and is for while nothing is searched for. */
gboolean plait_value_filter_keeps_others (const PlaitValueFilter *filter);
void plait_value_filter_set_keeps_others (PlaitValueFilter *filter, gboolean keeps_others);

/* Sets a bound to the typed @text, which is empty for none. Returns FALSE, and sets none, if that
 * is not one number or one date, as the column needs. */
gboolean
plait_value_filter_set_bound (PlaitValueFilter *filter, gboolean is_upper, const char *text);

/* Sets @count to the rows that it keeps, or returns FALSE where the values do not tell. */
gboolean plait_value_filter_count (const PlaitValueFilter *filter, guint64 *count);

/* For the caller to free. NULL while it keeps all the rows, or none. */
char *plait_value_filter_dup_condition (const PlaitValueFilter *filter);

/* The condition that keeps, or else leaves out, the rows that have the JSON @value in @column.
 * NULL stands for any blank. The caller frees it. */
char *
plait_column_dup_like_condition (const PlaitColumn *column, const char *value, gboolean keeps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitValueFilter, plait_value_filter_free)
