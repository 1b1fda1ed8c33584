/* A target is a destination that a run changes, such as a file. Nothing that is written to it shows
 * until it is committed, and a run commits all of its targets or none. */
#pragma once

#include <gio/gio.h>

typedef struct _PlaitTarget PlaitTarget;

/* Each step is taken for every target of a run before the next is taken for any. */
typedef struct
{
  /* Does all that is slow, and changes nothing. It runs on any thread. */
  gboolean (*prepare) (PlaitTarget *target, GError **error);

  /* Takes the last quick steps that may fail, and says whether a commit could then be undone. */
  gboolean (*begin_commit) (PlaitTarget *target, gboolean *can_undo, GError **error);

  gboolean (*commit) (PlaitTarget *target, GError **error);

  /* Makes the commit outlast a power cut. @synced is a set of names, for what targets share. */
  void (*sync) (PlaitTarget *target, GHashTable *synced);

  /* Undoes the commit, if there was one. @error is set; what stays changed is added to it. */
  void (*abort) (PlaitTarget *target, GError **error);

  /* A target that was not committed leaves its destination as it was. */
  void (*free) (PlaitTarget *target);
} PlaitTargetType;

/* The first member of each kind of target. */
struct _PlaitTarget
{
  const PlaitTargetType *type;
  const char *path; /* The file that it writes, or NULL. It belongs to the target. */
};

#define PLAIT_TARGET(target) ((PlaitTarget *) (target))

void plait_target_free (PlaitTarget *target);

/* Prepare first. Committing is then quick, and changes every one of @targets or none. */
gboolean plait_target_prepare_all (GPtrArray *targets, GError **error);
gboolean plait_target_commit_all (GPtrArray *targets, GError **error);

/* Undoes committing, because of the @error that is set, and adds to it whatever stays changed. */
void plait_target_abort_all (GPtrArray *targets, GError **error);
