/* From paths to the fields of a tree, and back. Fields belong to their tree. */
#pragma once

#include "engine/inspect/fields.h"
#include "engine/pipeline/config.h"

/* The field that the path @text names, starting in @start, or NULL. */
const PlaitField *plait_field_find (const PlaitField *start, const char *text);

/* What the rows hold: the elements of the array at @rows, or the records if @rows is NULL.
 * NULL if there is no such array. */
const PlaitField *plait_fields_find_row (const PlaitFields *fields, const char *rows);

/* Where the paths of @setting start under @config. NULL if @fields lack it, or are NULL. */
const PlaitField *plait_fields_find_start (const PlaitFields *fields,
                                           const PlaitConfig *config,
                                           const PlaitSetting *setting);

/* The path from @start down to @field, for the caller to free. It enters an array by its first
 * element. NULL if @field is not under @start. */
char *plait_field_dup_path (const PlaitField *field, const PlaitField *start);

/* The outermost array whose elements hold @field, or NULL. */
const PlaitField *plait_field_get_array (const PlaitField *field);

/* Reads "staff.id", where "staff" is an array, as the rows "staff" and the path "id", which the
 * caller frees. Returns FALSE if @text enters no array, or does so by an index. */
gboolean
plait_fields_split_path (const PlaitFields *fields, const char *text, char **rows, char **path);

/* The named fields directly under @field, or all of them in the tree's order. An array's are
 * those of its elements. The caller frees the array. */
GPtrArray *plait_field_list_children (const PlaitField *field);
GPtrArray *plait_field_list_all (const PlaitField *field);
