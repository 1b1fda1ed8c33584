#include "engine/formats/ods/ods-content.h"

#include "engine/base/error.h"
#include "engine/formats/ods/ods-table.h"
#include "engine/formats/workbook/area.h"

typedef enum
{
  IN_DOCUMENT,
  IN_STYLES,
  IN_SHEET,
} Place;

struct _PlaitOdsContent
{
  PlaitWorkbook *book;
  PlaitOdsStyles *styles;
  PlaitOdsTable *table;
  GPtrArray *rows;   /* Of PlaitOdsRows, one for each sheet. */
  GPtrArray *ranges; /* Each name, and then its address, which may be on a later sheet. */
  gboolean is_spreadsheet;

  Place place;
  guint depth;   /* Within the list of styles, or the sheet. */
  guint skipped; /* The depth within an element that is passed over. */
  gboolean in_names;
};

PlaitOdsContent *
plait_ods_content_new (PlaitWorkbook *book, guint64 max_bytes)
{
  PlaitOdsContent *content = g_new0 (PlaitOdsContent, 1);

  content->book = book;
  content->styles = plait_ods_styles_new ();
  content->table = plait_ods_table_new (content->styles, max_bytes);
  content->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_ods_rows_free);
  content->ranges = g_ptr_array_new_with_free_func (g_free);
  return content;
}

void
plait_ods_content_free (PlaitOdsContent *content)
{
  g_ptr_array_unref (content->ranges);
  g_ptr_array_unref (content->rows);
  plait_ods_table_free (content->table);
  plait_ods_styles_free (content->styles);
  g_free (content);
}

const PlaitOdsRows *
plait_ods_content_get_rows (const PlaitOdsContent *content, guint sheet)
{
  return g_ptr_array_index (content->rows, sheet);
}

gboolean
plait_ods_content_check (const PlaitOdsContent *content, GError **error)
{
  return plait_ods_table_check (content->table, error);
}

static void
start_sheet (PlaitOdsContent *content, const PlaitXmlElement *element)
{
  PlaitOdsRows *rows = plait_ods_rows_new ();
  PlaitSheetEntry entry = {
    .name = plait_xml_dup (element, "name"),
    .is_hidden = plait_ods_styles_hide_sheet (content->styles,
                                              plait_xml_get (element, "style-name")),
  };

  if (entry.name == NULL)
    entry.name = g_strdup_printf ("Sheet%u", content->rows->len + 1);
  g_array_append_val (content->book->sheets, entry);
  g_ptr_array_add (content->rows, rows);
  plait_ods_table_begin (content->table, rows);
  content->place = IN_SHEET;
}

/* Spreadsheets make up names for their filters and print areas. */
static void
add_range (PlaitOdsContent *content, const PlaitXmlElement *element, const char *attribute)
{
  g_autofree char *name = plait_xml_dup (element, "name");
  g_autofree char *address = plait_xml_dup (element, attribute);

  if (name == NULL || address == NULL || g_str_has_prefix (name, "__Anonymous_") ||
      g_str_has_prefix (name, "_xlnm."))
    return;

  g_ptr_array_add (content->ranges, g_steal_pointer (&name));
  g_ptr_array_add (content->ranges, g_steal_pointer (&address));
}

static gboolean
start_in_document (PlaitOdsContent *content, const PlaitXmlElement *element)
{
  static const char *const parents[] = {
    "document-content",  "document-styles", "body", "spreadsheet",
    "named-expressions", "database-ranges", NULL
  };
  const char *name = element->name;

  content->is_spreadsheet |= g_str_equal (name, "spreadsheet");
  if (g_str_equal (name, "styles") || g_str_equal (name, "automatic-styles"))
    content->place = IN_STYLES;
  else if (g_str_equal (name, "table"))
    start_sheet (content, element);
  else if (g_str_equal (name, "named-range"))
    add_range (content, element, "cell-range-address");
  else if (g_str_equal (name, "database-range"))
    add_range (content, element, "target-range-address");
  return content->place != IN_DOCUMENT || g_strv_contains (parents, name);
}

/* A sheet may have names of its own. */
static gboolean
start_in_sheet (PlaitOdsContent *content, const PlaitXmlElement *element)
{
  if (content->depth == 0)
    content->in_names = g_str_equal (element->name, "named-expressions");
  if (!content->in_names)
    return plait_ods_table_start (content->table, element);

  if (g_str_equal (element->name, "named-range"))
    add_range (content, element, "cell-range-address");
  return content->depth == 0;
}

static void
on_start (gpointer data, const PlaitXmlElement *element)
{
  PlaitOdsContent *content = data;

  if (content->skipped > 0)
    content->skipped++;
  else if (content->place == IN_DOCUMENT)
    content->skipped = !start_in_document (content, element);
  else if (content->place == IN_STYLES)
    {
      plait_ods_styles_start (content->styles, element);
      content->depth++;
    }
  else if (start_in_sheet (content, element))
    content->depth++;
  else
    content->skipped = 1;
}

static void
on_end (gpointer data, const char *name)
{
  PlaitOdsContent *content = data;

  if (content->skipped > 0)
    content->skipped--;
  else if (content->depth == 0)
    {
      if (content->place == IN_SHEET)
        plait_ods_rows_finish (g_ptr_array_index (content->rows, content->rows->len - 1));
      content->place = IN_DOCUMENT;
    }
  else
    {
      content->depth--;
      if (content->place == IN_STYLES)
        plait_ods_styles_end (content->styles, name);
      else
        plait_ods_table_end (content->table, name);
    }
}

static void
on_text (gpointer data, PlaitSpan text)
{
  PlaitOdsContent *content = data;

  if (content->skipped == 0 && content->place == IN_SHEET)
    plait_ods_table_add_text (content->table, text);
  else if (content->place == IN_STYLES)
    plait_ods_styles_add_text (content->styles, text);
}

const PlaitXmlHandler plait_ods_content_handler = {
  .start = on_start,
  .end = on_end,
  .text = on_text,
};

/* Reads one end of an address, such as $'Q1 ''26'.$A$1 or .B2, and returns what follows it. */
static const char *
split_corner (const char *at, GString *sheet, GString *cells)
{
  gboolean is_quoted = FALSE;

  for (at += *at == '$'; *at != '\0' && (is_quoted || *at != '.'); at++)
    if (*at != '\'' || (is_quoted && at[1] == '\''))
      g_string_append_c (sheet, *at == '\'' ? *at++ : *at);
    else
      is_quoted = !is_quoted;

  at += *at == '.';
  g_string_append_len (cells, at, (gssize) strcspn (at, ":"));
  return at + strcspn (at, ":");
}

/* A range over several sheets, or in another file, is left out. */
static void
add_named_area (PlaitWorkbook *book, GHashTable *sheets, const char *name, const char *address)
{
  g_autoptr (GString) sheet = g_string_new (NULL);
  g_autoptr (GString) last_sheet = g_string_new (NULL);
  g_autoptr (GString) cells = g_string_new (NULL);
  const char *rest = split_corner (address, sheet, cells);
  PlaitNamedArea named = { 0 };
  gpointer index;

  if (*rest == ':')
    rest = split_corner (rest + 1, last_sheet, g_string_append_c (cells, ':'));
  if (*rest != '\0' || (last_sheet->len > 0 && !g_string_equal (sheet, last_sheet)) ||
      !g_hash_table_lookup_extended (sheets, sheet->str, NULL, &index) ||
      !plait_area_parse (cells->str, &named.area))
    return;

  named.name = g_strdup (name);
  named.sheet = GPOINTER_TO_UINT (index);
  g_array_append_val (book->named_areas, named);
}

gboolean
plait_ods_content_finish (PlaitOdsContent *content, GError **error)
{
  g_autoptr (GHashTable) sheets = g_hash_table_new (g_str_hash, g_str_equal);
  PlaitWorkbook *book = content->book;

  for (guint i = 0; i < book->sheets->len; i++)
    g_hash_table_insert (sheets, g_array_index (book->sheets, PlaitSheetEntry, i).name,
                         GUINT_TO_POINTER (i));
  for (guint i = 0; i < content->ranges->len; i += 2)
    add_named_area (book, sheets, g_ptr_array_index (content->ranges, i),
                    g_ptr_array_index (content->ranges, i + 1));

  return content->is_spreadsheet ||
         plait_set_error (
             error, PLAIT_ERROR_DATA,
             _ ("This is an OpenDocument file, but no spreadsheet. Save its table as ods or CSV."));
}
