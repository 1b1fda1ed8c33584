/* Finds the arrays that a JSON document could have its records in, without holding the document. */
#include "engine/formats/json/json.h"

#include "engine/base/limits.h"

#define MAX_BYTES ((gsize) 256 << 20)
#define MAX_NAME_BYTES 1024
#define MAX_ARRAYS 50
#define BUFFER_BYTES ((gsize) 64 << 10)

typedef struct
{
  GPtrArray *found;
  GPtrArray *open;    /* The path of each object that is open; "" for the document's own. */
  GString *last_text; /* As JSON. Where a bracket opens, it is that member's name. */
  guint array_depth;
  gboolean in_text;
  gboolean escaping;
  gboolean is_done;
} Search;

/* The path of the member whose value starts here, or NULL if its name cannot be read. */
static char *
dup_member_path (const Search *search)
{
  const char *parent = g_ptr_array_index (search->open, search->open->len - 1);
  g_autofree char *json = plait_scan_document (plait_span_of_string (search->last_text), NULL);
  g_autofree char *name = plait_json_dup_text (plait_span_of_text (json));
  g_autofree char *step = name != NULL ? plait_path_quote_name (name) : NULL;

  return step != NULL ? g_strconcat (parent, parent[0] != '\0' ? "." : "", step, NULL) : NULL;
}

static void
open_bracket (Search *search, char bracket)
{
  char *path = search->open->len > 0 ? dup_member_path (search) : g_strdup ("");

  if (path == NULL || (bracket == '[' && search->open->len == 0))
    {
      g_free (path);
      search->is_done = TRUE;
      return;
    }

  g_ptr_array_add (bracket == '[' ? search->found : search->open, path);
  search->array_depth = bracket == '[' ? 1 : 0;
  search->is_done = search->found->len == MAX_ARRAYS || search->open->len > PLAIT_MAX_DEPTH;
}

static void
take_byte_of_text (Search *search, char byte)
{
  if (search->array_depth == 0 && search->last_text->len < MAX_NAME_BYTES)
    g_string_append_c (search->last_text, byte);

  search->in_text = search->escaping || byte != '"';
  search->escaping = !search->escaping && byte == '\\';
}

static void
take_byte (Search *search, char byte)
{
  if (search->in_text)
    take_byte_of_text (search, byte);
  else if (byte == '"')
    {
      search->in_text = TRUE;
      if (search->array_depth == 0)
        g_string_assign (search->last_text, "\"");
    }
  else if (search->array_depth > 0)
    search->array_depth += (byte == '[') - (byte == ']');
  else if (byte == '[' || byte == '{')
    open_bracket (search, byte);
  else if (byte == '}' && search->open->len > 1)
    g_ptr_array_remove_index (search->open, search->open->len - 1);
  else if (byte == '}')
    search->is_done = TRUE;
}

GStrv
plait_json_find_arrays (PlaitInput *input)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) last_text = g_string_new (NULL);
  g_autofree char *buffer = g_malloc (BUFFER_BYTES);
  Search search = { .found = g_ptr_array_new (), .open = open, .last_text = last_text };

  for (gsize total = 0; !search.is_done && total < MAX_BYTES;)
    {
      gsize count = BUFFER_BYTES;

      if (plait_input_read (input, buffer, &count, NULL) != PLAIT_READ_SOME)
        break;

      for (gsize i = 0; i < count && !search.is_done; i++)
        take_byte (&search, buffer[i]);
      total += count;
    }

  g_ptr_array_add (search.found, NULL);
  return (GStrv) g_ptr_array_free (search.found, FALSE);
}
