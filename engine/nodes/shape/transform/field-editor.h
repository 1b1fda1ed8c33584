/* Changes the fields of a record, one edit after another: the work of transform's steps.
 * Each edit finds its field as reading its path would, and one that finds none does nothing. */
#pragma once

#include "engine/record/names.h"
#include "engine/record/tree.h"

/* Holds scratch space, so each thread needs its own. */
typedef struct
{
  PlaitTree *record; /* It belongs to the caller. */

  /* Either may be NULL. The first are names that are in use even if the record lacks them, and each
   * name that an edit finds in use is added to the second. */
  const PlaitNames *reserved;
  PlaitNames *clashes;

  /* The first name that an edit had to number because it was in use. The caller empties it. */
  GString *numbered;

  /* Any edit overwrites these. */
  GString *scratch;
  GString *piece;

  /*< private >*/
  GString *name;
  GPtrArray *found;
  PlaitNames *pieces;   /* NULL, or the names that a split has made so far, which are no clashes. */
  PlaitNames *stems;    /* NULL, or the names that this edit has had to number. */
  GArray *last_numbers; /* Of guint, for each of those. */
} PlaitFieldEditor;

PlaitFieldEditor *plait_field_editor_new (PlaitTree *record);
void plait_field_editor_free (PlaitFieldEditor *editor);

/* Each of these four fails, and changes nothing, where the record's shape has no place for it. */

/* In place, or else last and at @new_path, in objects that are made as needed. */
gboolean plait_field_editor_set (PlaitFieldEditor *editor,
                                 const PlaitPath *path,
                                 const PlaitPath *new_path,
                                 PlaitSpan value,
                                 GError **error);
gboolean plait_field_editor_rename (PlaitFieldEditor *editor,
                                    const PlaitPath *path,
                                    PlaitSpan name,
                                    GError **error);

/* Puts an object's members in its place, as FIELD_MEMBER. Any other value stays. */
gboolean
plait_field_editor_flatten (PlaitFieldEditor *editor, const PlaitPath *path, GError **error);

/* Adds a field after the one at @path for each of the plain @names, with the pieces of its text. If
 * @separator is absent, they are all @filler; otherwise those that get no piece are. */
gboolean plait_field_editor_split (PlaitFieldEditor *editor,
                                   const PlaitPath *path,
                                   const char *const *names,
                                   PlaitSpan separator,
                                   PlaitSpan filler,
                                   GError **error);

void plait_field_editor_remove (PlaitFieldEditor *editor, const GPtrArray *paths);

/* Leaves only the values at @paths, in that order, nested as they were. */
void plait_field_editor_keep (PlaitFieldEditor *editor, const GPtrArray *paths);

/* Puts the fields that are or hold those at @paths in front of the one that is or holds @before, or
 * last if that is NULL. Nothing moves in a record that lacks @before. */
void
plait_field_editor_move (PlaitFieldEditor *editor, const GPtrArray *paths, const PlaitPath *before);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFieldEditor, plait_field_editor_free)
