/* One record, taken apart only as far as it is read or edited, so that a thousand reads or edits of
 * a wide record do not each go through all of it. Values stay the text that they were.
 * Each thread needs its own. Items and spans are valid until the next record is set. */
#pragma once

#include "engine/record/json.h"
#include "engine/record/path.h"

typedef struct _PlaitTree PlaitTree;

/* The record itself, a member or an element. */
typedef struct _PlaitTreeItem PlaitTreeItem;

PlaitTree *plait_tree_new (void);
void plait_tree_free (PlaitTree *tree);

/* @record is not copied, and may be absent. */
void plait_tree_set_record (PlaitTree *tree, PlaitSpan record);

/* What plait_path_read() would give for the record as it now is. */
PlaitSpan plait_tree_read (PlaitTree *tree, const PlaitPath *path);

/* Finding items. These give NULL where there is none. */

PlaitTreeItem *plait_tree_get_root (PlaitTree *tree);
PlaitTreeItem *plait_tree_find (PlaitTree *tree, const PlaitPath *path);
PlaitTreeItem *plait_tree_find_child (PlaitTree *tree,
                                      PlaitTreeItem *parent,
                                      const PlaitPathStep *step,
                                      gboolean any_case);
PlaitTreeItem *plait_tree_item_get_parent (const PlaitTreeItem *item);

/* The child of @parent after @previous, or the first if that is NULL. */
PlaitTreeItem *
plait_tree_get_next_child (PlaitTree *tree, PlaitTreeItem *parent, const PlaitTreeItem *previous);

/* As JSON; absent for an element, and for the record. */
PlaitSpan plait_tree_item_get_name (const PlaitTreeItem *item);
PlaitKind plait_tree_item_get_kind (const PlaitTreeItem *item);
gsize plait_tree_count_children (PlaitTree *tree, PlaitTreeItem *item);

PlaitSpan plait_tree_get_value (PlaitTree *tree, PlaitTreeItem *item);

/* Appends the record as it now is. */
void plait_tree_append (PlaitTree *tree, GString *out);

/* Editing. Names and values are copied. Where an object has the name of @item twice, the earlier
 * member is removed, so that it is not read in its place. */

void plait_tree_set_value (PlaitTree *tree, PlaitTreeItem *item, PlaitSpan value);
void plait_tree_remove (PlaitTree *tree, PlaitTreeItem *item);

/* Adds to @parent, after its child @before, which may have been removed; or last if that is NULL,
 * as it must be in an array. @name is plain, and is absent in an array. */
PlaitTreeItem *plait_tree_add (PlaitTree *tree,
                               PlaitTreeItem *parent,
                               PlaitTreeItem *before,
                               PlaitSpan name,
                               PlaitSpan value);

/* Leaves only these @items, in this order, nested as they were. */
void plait_tree_keep (PlaitTree *tree, PlaitTreeItem *const *items, guint count);

/* Frees the garbage of earlier edits, if there is much. All items and spans become invalid. */
void plait_tree_tidy (PlaitTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTree, plait_tree_free)
