/* The members of an object, such as a pipeline's parameters or schemas, as rows that can be named,
 * added and removed. A value that is not edited is kept as it was, whatever its kind.
 *
 * It emits "changed", without arguments, after each edit. */
#pragma once

#include <gtk/gtk.h>

#include "engine/base/span.h"

#define PLAIT_TYPE_MEMBER_LIST (plait_member_list_get_type ())
G_DECLARE_FINAL_TYPE (PlaitMemberList, plait_member_list, PLAIT, MEMBER_LIST, GtkBox)

/* Static. Each text is marked with N_(), and has a %u for the row's number. */
typedef struct
{
  const char *name;
  const char *remove;

  /* Either the value is a text that is typed, and this is its entry's name ... */
  const char *value;
  /* ... or it is only described, by what this returns for the list to free. */
  char *(*describe) (PlaitSpan value);
} PlaitMemberWords;

/* Call once. */
void
plait_member_list_show (PlaitMemberList *self, const PlaitMemberWords *words, PlaitSpan object);

/* Adds a row, and gives its name the focus. */
void plait_member_list_add (PlaitMemberList *self, const char *name, PlaitSpan value);

/* Why the rows make no object, as a sentence for the caller to free; or NULL. */
char *plait_member_list_check (PlaitMemberList *self);

/* The object as JSON, or NULL for no members. The caller frees it. */
char *plait_member_list_dup_object (PlaitMemberList *self);

/* An object with a member for each name that is gone since it was shown, whose value is the new
 * name or null. The caller frees it. */
char *plait_member_list_dup_renames (PlaitMemberList *self);
