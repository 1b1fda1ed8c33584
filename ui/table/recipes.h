/* The edit that each action on the table makes. @columns is an array of a listing's PlaitColumns
 * that all have a path. It is in the order chosen, and is never empty. The caller frees each edit.
 */
#pragma once

#include "engine/inspect/kind-readings.h"
#include "ui/table/table-edit.h"

/* Steps. The first is for those that take nothing but their fields, such as "remove". */
PlaitTableEdit *plait_recipe_step (const char *op, const GPtrArray *columns);
PlaitTableEdit *plait_recipe_round (const GPtrArray *columns);
PlaitTableEdit *plait_recipe_squeeze (const GPtrArray *columns);
PlaitTableEdit *plait_recipe_change_case (const GPtrArray *columns, const char *letter_case);
PlaitTableEdit *plait_recipe_rename (const PlaitColumn *column, const char *name);

/* They go in front of @listing's column at @place, or last. NULL if they are there already. */
PlaitTableEdit *
plait_recipe_move (const PlaitListing *listing, const GPtrArray *columns, guint place);

/* With @blanks_unreadable, the texts that @reading cannot read become null. */
PlaitTableEdit *plait_recipe_change_kind (const GPtrArray *columns,
                                          PlaitColumnKind kind,
                                          const PlaitKindReading *reading,
                                          gboolean blanks_unreadable);
PlaitTableEdit *plait_recipe_replace (const GPtrArray *columns,
                                      const char *old_text,
                                      const char *new_text,
                                      gboolean whole);
PlaitTableEdit *plait_recipe_split_text (const PlaitListing *listing,
                                         const PlaitColumn *column,
                                         const char *separator,
                                         guint n_pieces);

/* A new last column with the value of @expression. It is called @name, or something like it that
 * @listing does not have. */
PlaitTableEdit *
plait_recipe_add_column (const PlaitListing *listing, const char *name, const char *expression);

/* Nodes. */
PlaitTableEdit *plait_recipe_filter (const PlaitColumn *column, const char *condition);
PlaitTableEdit *plait_recipe_sort (const GPtrArray *columns, gboolean descending);
PlaitTableEdit *plait_recipe_fill_down (const GPtrArray *columns);
PlaitTableEdit *plait_recipe_running_total (const PlaitListing *listing, const PlaitColumn *column);
PlaitTableEdit *plait_recipe_make_rows (const PlaitColumn *column);
PlaitTableEdit *
plait_recipe_unpivot (const PlaitListing *listing, const GPtrArray *columns, gboolean keeps_them);

/* With NULL, whole records are compared. */
PlaitTableEdit *plait_recipe_remove_duplicates (const GPtrArray *columns);

/* @op is that of an aggregate, and is worked out for each of @values, which may be empty. */
PlaitTableEdit *plait_recipe_group (const PlaitListing *listing,
                                    const GPtrArray *columns,
                                    gboolean counts_rows,
                                    const char *op,
                                    const GPtrArray *values);

/* @rows may be empty. A NULL @value counts the records. */
PlaitTableEdit *plait_recipe_pivot (const PlaitColumn *column,
                                    const GPtrArray *rows,
                                    const char *op,
                                    const PlaitColumn *value);

/* @partners has a column of @other for each of @columns. */
PlaitTableEdit *plait_recipe_merge (const GPtrArray *columns,
                                    const PlaitListing *other,
                                    const GPtrArray *partners,
                                    const char *method);

/* The name of its own field, without those of the objects around it. The caller frees it. */
char *plait_column_dup_field_name (const PlaitColumn *column);
