/* The inside of a tree, shared by the code that searches it and the code that edits it. */
#pragma once

#include "engine/base/arena.h"
#include "engine/record/slicer.h"
#include "engine/record/tree.h"

/* What an object or array has once it has been taken apart. */
typedef struct
{
  PlaitTreeItem *first; /* Those that are removed stay in this list. */
  PlaitTreeItem *last;
  gsize count;
  gsize n_searches;

  /* NULL, or by the hash of their folded names, or else by their places. */
  PlaitTreeItem **buckets;
  gsize n_buckets;
} PlaitTreeChildren;

struct _PlaitTreeItem
{
  PlaitSpan name;
  PlaitSpan value; /* If it is stale, only its first byte is valid. */
  PlaitTreeItem *parent;
  PlaitTreeItem *next;
  PlaitTreeItem *next_in_bucket;
  PlaitTreeChildren *children; /* NULL until it is taken apart. */
  guint32 hash;
  guint is_in_place : 1; /* Its name and value stand together, as they were read. */
  guint is_stale : 1;    /* Something within it has been edited. */
  guint is_removed : 1;
  guint is_name_repeated : 1;
  guint is_kept : 1; /* These two are scratch for keeping. */
  guint is_relisted : 1;
};

struct _PlaitTree
{
  PlaitTreeItem root;
  guint n_reads;
  PlaitArena arena;
  gsize n_tidy_bytes;  /* Of the record, when it was set or last tidied. */
  gsize n_copied;      /* Into the arena since then. */
  char *tidied;        /* NULL, or what the record then pointed into. */
  PlaitSlicer *slicer; /* NULL until it is needed. */
  GString *name;
  GString *scratch;
};

PlaitTreeChildren *plait_tree_open (PlaitTree *tree, PlaitTreeItem *item);

/* Makes @item a child of its parent, after @before, or last if that is NULL. */
void plait_tree_link (PlaitTree *tree, PlaitTreeItem *item, PlaitTreeItem *before);
