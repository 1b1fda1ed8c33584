/* Changes the fields of a record, one edit after another: the work of transform's steps.
 * An edit of a field that the record lacks does nothing. */
#pragma once

#include "engine/nodes/shape/transform/field-list.h"

/* Holds scratch space, so each thread needs its own. */
typedef struct
{
  /* Set it to a record; each edit leaves its result here, which lasts until the next edit. */
  PlaitSpan record;

  /* The model of the record's columns, or absent. Its names are in use even if the record lacks
   * them. */
  PlaitSpan columns;

  /* The first name that an edit had to number because it was in use. The caller empties it. */
  GString *numbered;

  /*< private >*/
  GString *buffers[2]; /* @record is in the first, if in either. */
  GString *name;
  GString *scratch;
  GArray *kept;
} PlaitFieldEditor;

PlaitFieldEditor *plait_field_editor_new (void);
void plait_field_editor_free (PlaitFieldEditor *editor);

/* Each of these three fails, and changes nothing, where the record's shape has no place for it. */

/* In place, or else last, in objects that are made as needed. @value may point into the record. */
gboolean plait_field_editor_set (PlaitFieldEditor *editor,
                                 const PlaitPath *path,
                                 PlaitSpan value,
                                 GError **error);
gboolean plait_field_editor_rename (PlaitFieldEditor *editor,
                                    const PlaitPath *path,
                                    PlaitSpan name,
                                    GError **error);

/* Puts an object's members in its place, as FIELD_MEMBER. Any other value stays. */
gboolean
plait_field_editor_flatten (PlaitFieldEditor *editor, const PlaitPath *path, GError **error);

void plait_field_editor_remove (PlaitFieldEditor *editor, const PlaitFieldList *fields);

/* Leaves only the values of @fields, in that order, nested as they were. */
void plait_field_editor_keep (PlaitFieldEditor *editor, const PlaitFieldList *fields);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFieldEditor, plait_field_editor_free)
