/* Takes a tree's record apart, and finds the items in it. */
#include "engine/base/hash.h"
#include "engine/record/spellings.h"
#include "engine/record/tree-private.h"

/* Up to these counts, scanning the text or a list costs less than building an index. */
#define FEW_READS 32
#define FEW_SEARCHES 16
#define FEW_CHILDREN 32

/* The members that a search has come upon. */
typedef struct
{
  PlaitTreeItem *exact;
  PlaitTreeItem *other; /* In another letter case. */
  gboolean is_ambiguous;
} Findings;

PlaitTree *
plait_tree_new (void)
{
  PlaitTree *tree = g_new0 (PlaitTree, 1);

  tree->name = g_string_new (NULL);
  tree->scratch = g_string_new (NULL);
  return tree;
}

void
plait_tree_free (PlaitTree *tree)
{
  plait_arena_clear (&tree->arena);
  g_free (tree->tidied);
  plait_slicer_free (tree->slicer);
  g_string_free (tree->name, TRUE);
  g_string_free (tree->scratch, TRUE);
  g_free (tree);
}

void
plait_tree_set_record (PlaitTree *tree, PlaitSpan record)
{
  if (tree->root.children != NULL)
    plait_arena_empty (&tree->arena);

  tree->root = (PlaitTreeItem){ .value = record };
  tree->n_reads = 0;
  tree->n_copied = 0;
  tree->n_tidy_bytes = record.len;
}

static guint32
hash_name (PlaitTree *tree, PlaitSpan name)
{
  return (guint32) plait_key_hash (plait_fold_name (name, tree->scratch));
}

/* A bucket has its latest item first. */
static void
put_in_bucket (PlaitTree *tree, PlaitTreeChildren *children, PlaitTreeItem *item, gsize place)
{
  item->hash = plait_span_is_absent (item->name)
                   ? (guint32) place
                   : hash_name (tree, plait_json_text (item->name, tree->name));

  PlaitTreeItem **bucket = &children->buckets[item->hash % children->n_buckets];

  item->next_in_bucket = *bucket;
  *bucket = item;
}

static void
make_buckets (PlaitTree *tree, PlaitTreeChildren *children)
{
  gsize size = 2 * children->count * sizeof (PlaitTreeItem *);
  gsize place = 0;

  children->n_buckets = 2 * children->count;
  children->buckets = memset (plait_arena_take (&tree->arena, size), 0, size);
  for (PlaitTreeItem *item = children->first; item != NULL; item = item->next)
    if (!item->is_removed)
      put_in_bucket (tree, children, item, place++);
}

void
plait_tree_link (PlaitTree *tree, PlaitTreeItem *item, PlaitTreeItem *before)
{
  PlaitTreeChildren *children = item->parent->children;

  before = before != NULL ? before : children->last;

  PlaitTreeItem **link = before != NULL ? &before->next : &children->first;

  item->next = *link;
  *link = item;
  if (item->next == NULL)
    children->last = item;

  if (++children->count > children->n_buckets)
    children->buckets = NULL;
  if (children->buckets != NULL)
    put_in_bucket (tree, children, item, children->count - 1);
}

/* One record mostly has the names of the last, which the slicer makes use of. */
static void
open_record (PlaitTree *tree)
{
  PlaitTreeItem *root = &tree->root;

  if (tree->slicer == NULL)
    tree->slicer = plait_slicer_new ();
  plait_slicer_split (tree->slicer, root->value);

  guint count = tree->slicer->n_members;
  PlaitTreeItem *items = plait_arena_take (&tree->arena, count * sizeof *items);

  for (guint i = 0; i < count; i++)
    items[i] = (PlaitTreeItem){
      .name = plait_slicer_get_name (tree->slicer, i),
      .value = plait_slicer_get_value (tree->slicer, i),
      .parent = root,
      .next = i + 1 < count ? &items[i + 1] : NULL,
      .is_in_place = TRUE,
    };

  *root->children = (PlaitTreeChildren){ items, &items[count - 1], .count = count };
}

PlaitTreeChildren *
plait_tree_open (PlaitTree *tree, PlaitTreeItem *item)
{
  if (item->children != NULL)
    return item->children;

  PlaitJsonIter iter = plait_json_iter (item->value);

  item->children = plait_arena_take (&tree->arena, sizeof *item->children);
  *item->children = (PlaitTreeChildren){ 0 };
  if (item == &tree->root && iter.has_names && iter.at < iter.end)
    {
      open_record (tree);
      return item->children;
    }

  while (plait_json_iter_next (&iter))
    {
      PlaitTreeItem *child = plait_arena_take (&tree->arena, sizeof *child);

      *child = (PlaitTreeItem){ iter.name, iter.value, item, .is_in_place = TRUE };
      plait_tree_link (tree, child, NULL);
    }

  return item->children;
}

static gboolean
has_buckets (PlaitTree *tree, PlaitTreeChildren *children)
{
  if (children->buckets == NULL && children->count > FEW_CHILDREN &&
      ++children->n_searches > FEW_SEARCHES)
    make_buckets (tree, children);
  return children->buckets != NULL;
}

static PlaitTreeItem *
find_element (PlaitTree *tree, PlaitTreeChildren *children, gsize index)
{
  if (index >= children->count)
    return NULL;
  if (has_buckets (tree, children))
    return children->buckets[index];

  PlaitTreeItem *item = children->first;

  while (item->is_removed || index-- > 0)
    item = item->next;
  return item;
}

/* Of two members of one name, the later one counts. */
static void
prefer (PlaitTreeItem **found, PlaitTreeItem *item, gboolean is_later)
{
  gboolean is_second = *found != NULL;

  if (!is_second || is_later)
    *found = item;
  (*found)->is_name_repeated |= is_second;
}

static void
consider (PlaitTree *tree,
          PlaitTreeItem *item,
          PlaitSpan name,
          gboolean any_case,
          gboolean is_later,
          Findings *findings)
{
  PlaitSpan own = plait_json_text (item->name, tree->name);

  if (plait_span_equal (own, name))
    prefer (&findings->exact, item, is_later);
  else if (any_case && plait_equal_but_for_case (own, name))
    {
      findings->is_ambiguous |= findings->other != NULL &&
                                !plait_span_equal (findings->other->name, item->name);
      prefer (&findings->other, item, is_later);
    }
}

/* Whether a name whose JSON has @first after its quote could be @name, in any letter case. The two
 * cases of an ASCII letter differ in one bit. */
static inline gboolean
may_start_alike (char first, PlaitSpan name)
{
  return name.len == 0 || ((first ^ name.data[0]) & ~0x20) == 0 ||
         ((first | name.data[0]) & 0x80) || first == '\\';
}

static PlaitTreeItem *
find_member (PlaitTree *tree, PlaitTreeChildren *children, PlaitSpan name, gboolean any_case)
{
  Findings findings = { 0 };

  if (has_buckets (tree, children))
    {
      guint32 hash = hash_name (tree, name);

      for (PlaitTreeItem **link = &children->buckets[hash % children->n_buckets]; *link != NULL;)
        if ((*link)->is_removed)
          *link = (*link)->next_in_bucket;
        else
          {
            if ((*link)->hash == hash)
              consider (tree, *link, name, any_case, FALSE, &findings);
            link = &(*link)->next_in_bucket;
          }
    }
  else
    for (PlaitTreeItem *item = children->first; item != NULL; item = item->next)
      if (!item->is_removed && may_start_alike (item->name.data[1], name))
        consider (tree, item, name, any_case, TRUE, &findings);

  return findings.exact != NULL || findings.is_ambiguous ? findings.exact : findings.other;
}

PlaitTreeItem *
plait_tree_find_child (PlaitTree *tree,
                       PlaitTreeItem *parent,
                       const PlaitPathStep *step,
                       gboolean any_case)
{
  PlaitKind kind = plait_json_kind (parent->value);

  if (kind == PLAIT_KIND_OBJECT)
    return find_member (tree, plait_tree_open (tree, parent), step->name, any_case);
  if (kind == PLAIT_KIND_ARRAY && step->index >= 0)
    return find_element (tree, plait_tree_open (tree, parent), (gsize) step->index);
  return NULL;
}

static PlaitTreeItem *
find (PlaitTree *tree, const PlaitPath *path, gboolean any_case)
{
  PlaitTreeItem *item = &tree->root;

  for (guint i = 0; i < path->n_steps && item != NULL; i++)
    item = plait_tree_find_child (tree, item, &path->steps[i], any_case);

  if (item != NULL || path->n_steps == 1)
    return item;

  PlaitPathStep whole = { plait_span_of_text (path->whole_name), -1 };

  return plait_tree_find_child (tree, &tree->root, &whole, any_case);
}

PlaitTreeItem *
plait_tree_find (PlaitTree *tree, const PlaitPath *path)
{
  /* One search prefers the exact name by itself. */
  if (path->n_steps == 1)
    return find (tree, path, !path->is_exact);

  PlaitTreeItem *item = find (tree, path, FALSE);

  return item == NULL && !path->is_exact ? find (tree, path, TRUE) : item;
}

PlaitSpan
plait_tree_read (PlaitTree *tree, const PlaitPath *path)
{
  if (tree->root.children == NULL && tree->n_reads++ < FEW_READS)
    return plait_path_read (path, tree->root.value);

  PlaitTreeItem *item = plait_tree_find (tree, path);

  return item != NULL ? plait_tree_get_value (tree, item) : PLAIT_ABSENT;
}

PlaitTreeItem *
plait_tree_get_root (PlaitTree *tree)
{
  return &tree->root;
}

PlaitTreeItem *
plait_tree_item_get_parent (const PlaitTreeItem *item)
{
  return item->parent;
}

PlaitTreeItem *
plait_tree_get_next_child (PlaitTree *tree, PlaitTreeItem *parent, const PlaitTreeItem *previous)
{
  PlaitTreeItem *item = previous != NULL ? previous->next : plait_tree_open (tree, parent)->first;

  while (item != NULL && item->is_removed)
    item = item->next;
  return item;
}

PlaitSpan
plait_tree_item_get_name (const PlaitTreeItem *item)
{
  return item->name;
}

PlaitKind
plait_tree_item_get_kind (const PlaitTreeItem *item)
{
  return plait_json_kind (item->value);
}

gsize
plait_tree_count_children (PlaitTree *tree, PlaitTreeItem *item)
{
  return plait_tree_open (tree, item)->count;
}
