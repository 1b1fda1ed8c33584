/* Finds what each $ref points at, within the one schema. */
#include "engine/schema/compiler.h"

#include <glib/gi18n.h>

/* The address of a schema that gives none. It is never fetched. */
#define DEFAULT_ADDRESS "plait:///schema"

/* How many subschemas may apply to one value through each other. */
#define MAX_HEIGHT 256
#define BEING_MEASURED G_MAXUINT

typedef struct
{
  PlaitSchemaCompiler *compiler;

  /* Subschemas by address, by "NUMBER#anchor" of a resource, and by "NUMBER/step" of a parent. */
  GHashTable *index;

  /* For each subschema, by its number. A resource is the whole, or a part with an address. */
  const PlaitSubschema **resources;
  const char **addresses; /* Only resources have one. The index owns them. */
  guint *heights;         /* 0 until it is measured. */
} Linker;

static char *
make_key (const PlaitSubschema *from, const char *mark, PlaitSpan rest)
{
  return g_strdup_printf ("%u%s%.*s", from->number, mark, (int) rest.len, rest.data);
}

static PlaitSubschema *
look_up (const Linker *linker, const PlaitSubschema *from, const char *mark, PlaitSpan rest)
{
  g_autofree char *key = make_key (from, mark, rest);

  return g_hash_table_lookup (linker->index, key);
}

/* Takes over @key, and returns the index's own. @name is JSON, for a message. */
static const char *
add_name (Linker *linker, char *key, PlaitSubschema *subschema, PlaitSpan name)
{
  gpointer earlier;
  gpointer rival;

  if (!g_hash_table_lookup_extended (linker->index, key, &earlier, &rival))
    {
      g_hash_table_insert (linker->index, key, subschema);
      return key;
    }

  if (rival != subschema)
    plait_compiler_refuse_value (linker->compiler, subschema,
                                 _ ("Another part of the schema is named “%s” too. Rename one."),
                                 name);
  g_free (key);
  return earlier;
}

static void
add_anchor (Linker *linker, PlaitSubschema *subschema, const char *anchor, PlaitSpan name)
{
  if (anchor != NULL && *anchor != '\0')
    add_name (linker,
              make_key (linker->resources[subschema->number], "#", plait_span_of_text (anchor)),
              subschema, name);
}

/* Cuts @uri short, and returns what followed its "#". */
static const char *
cut_fragment (char *uri)
{
  char *mark = strchr (uri, '#');

  if (mark == NULL)
    return "";

  *mark = '\0';
  return mark + 1;
}

static char *
resolve (const char *base, const char *uri)
{
  char *resolved = g_uri_resolve_relative (base, uri, G_URI_FLAGS_ENCODED, NULL);

  return resolved != NULL ? resolved : g_strconcat (DEFAULT_ADDRESS "/", uri, NULL);
}

/* Its parent has been indexed. */
static void
index_subschema (Linker *linker, PlaitSubschema *subschema)
{
  const PlaitSubschema *parent = subschema->parent;
  const PlaitSubschema *outer = parent != NULL ? linker->resources[parent->number] : NULL;
  const char *base = outer != NULL ? linker->addresses[outer->number] : DEFAULT_ADDRESS;
  g_autofree char *id = plait_span_is_absent (subschema->id) ? g_strdup ("")
                                                             : plait_json_dup_text (subschema->id);
  g_autofree char *anchor = plait_json_dup_text (subschema->anchor);
  g_autofree char *dynamic_anchor = plait_json_dup_text (subschema->dynamic_anchor);
  const char *fragment = cut_fragment (id);
  gboolean is_resource = outer == NULL || *id != '\0';

  if (parent != NULL)
    g_hash_table_insert (linker->index, make_key (parent, "", plait_span_of_text (subschema->step)),
                         subschema);

  linker->resources[subschema->number] = is_resource ? subschema : outer;
  if (is_resource)
    linker->addresses[subschema->number] = add_name (linker, resolve (base, id), subschema,
                                                     subschema->id);

  /* Draft-07 has its anchors in $id, where some tools write the part's own pointer instead. */
  add_anchor (linker, subschema, *fragment != '/' ? fragment : NULL, subschema->id);
  add_anchor (linker, subschema, anchor, subschema->anchor);
  add_anchor (linker, subschema, dynamic_anchor, subschema->dynamic_anchor);
}

static const char *
skip_token (const char *pointer)
{
  return *pointer != '\0' ? pointer + 1 + strcspn (pointer + 1, "/") : pointer;
}

/* A step from one subschema to the next is a keyword, or else a keyword and a name. */
static PlaitSubschema *
follow_pointer (const Linker *linker, PlaitSubschema *from, const char *pointer)
{
  while (from != NULL && *pointer != '\0')
    {
      const char *end = skip_token (pointer);
      PlaitSubschema *next = look_up (linker, from, "", plait_span_between (pointer, end));

      if (next == NULL)
        {
          end = skip_token (end);
          next = look_up (linker, from, "", plait_span_between (pointer, end));
        }

      from = next;
      pointer = end;
    }

  return from;
}

static void
find_target (Linker *linker, PlaitSubschema *subschema)
{
  g_autofree char *uri = plait_json_dup_text (subschema->reference);
  const char *escaped = cut_fragment (uri);
  g_autofree char *unescaped = g_uri_unescape_string (escaped, NULL);
  const char *fragment = unescaped != NULL ? unescaped : escaped;
  guint home = linker->resources[subschema->number]->number;
  g_autofree char *address = *uri != '\0' ? resolve (linker->addresses[home], uri) : NULL;
  PlaitSubschema *resource = address != NULL ? g_hash_table_lookup (linker->index, address)
                                             : linker->compiler->schema->subschemas->pdata[home];

  if (resource == NULL)
    {
      plait_compiler_refuse_value (
          linker->compiler, subschema,
          _ ("The “$ref” to “%s” names another file, which Plait does not read. Copy that schema into “$defs”."),
          subschema->reference);
      return;
    }

  subschema->target = *fragment == '/' || *fragment == '\0'
                          ? follow_pointer (linker, resource, fragment)
                          : look_up (linker, resource, "#", plait_span_of_text (fragment));
  if (subschema->target == NULL)
    plait_compiler_refuse_value (
        linker->compiler, subschema,
        _ ("The “$ref” to “%s” names no part of the schema. Check its spelling."),
        subschema->reference);
}

/* The subschemas that apply to the same value as @subschema does, and some NULLs. */
static GPtrArray *
list_applied (const PlaitSubschema *subschema)
{
  PlaitSubschema *singles[] = { subschema->target, subschema->negated, subschema->condition,
                                subschema->then, subschema->otherwise };
  GPtrArray *lists[] = { subschema->all_of, subschema->any_of, subschema->one_of };
  GPtrArray *applied = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (singles); i++)
    g_ptr_array_add (applied, singles[i]);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i] != NULL)
      g_ptr_array_extend (applied, lists[i], NULL, NULL);
  for (guint i = 0; i < PLAIT_LENGTH (subschema->fields); i++)
    g_ptr_array_add (applied, plait_subschema_get_field (subschema, i)->dependent);
  return applied;
}

/* Finds the longest chain of such subschemas, of which @depth lead up to this one. A reference that
 * first goes into a field or an element is no circle, since the record ends somewhere. */
static gboolean
measure (Linker *linker, const PlaitSubschema *subschema, guint depth)
{
  guint *height = &linker->heights[subschema->number];

  if (*height == BEING_MEASURED)
    {
      plait_compiler_refuse (
          linker->compiler, subschema,
          _ ("A “$ref” leads from here back to here, so checking would never end. Remove it, or move it into “properties” or “items”."));
      return FALSE;
    }

  if (depth + MAX (*height, 1) > MAX_HEIGHT)
    {
      plait_compiler_refuse (
          linker->compiler, subschema,
          _ ("More than %d parts lead one to the next for the same value, which is the limit. Shorten the chain."),
          MAX_HEIGHT);
      return FALSE;
    }

  if (*height > 0)
    return TRUE;

  g_autoptr (GPtrArray) applied = list_applied (subschema);
  guint below = 0;

  *height = BEING_MEASURED;
  for (guint i = 0; i < applied->len; i++)
    {
      const PlaitSubschema *next = applied->pdata[i];

      if (next == NULL)
        continue;
      if (!measure (linker, next, depth + 1))
        return FALSE;
      below = MAX (below, linker->heights[next->number]);
    }

  *height = below + 1;
  return TRUE;
}

void
plait_compiler_link (PlaitSchemaCompiler *compiler)
{
  const GPtrArray *all = compiler->schema->subschemas;
  g_autoptr (GHashTable) index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const PlaitSubschema **resources = g_new0 (const PlaitSubschema *, all->len);
  g_autofree const char **addresses = g_new0 (const char *, all->len);
  g_autofree guint *heights = g_new0 (guint, all->len);
  Linker linker = { compiler, index, resources, addresses, heights };

  for (guint i = 0; i < all->len; i++)
    index_subschema (&linker, all->pdata[i]);

  for (guint i = 0; i < all->len; i++)
    {
      PlaitSubschema *subschema = all->pdata[i];

      if (!plait_span_is_absent (subschema->reference))
        find_target (&linker, subschema);
    }

  for (guint i = 0; i < all->len; i++)
    if (!measure (&linker, all->pdata[i], 0))
      return;
}
