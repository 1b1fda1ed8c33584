#include "engine/formats/ods/ods-styles.h"

#include "engine/formats/ods/ods-number-style.h"

/* Styles could be each other's parents. */
#define MAX_ANCESTORS 32

typedef struct
{
  char *parent;
  char *number_style;
  gboolean hides_sheet;
  gboolean has_format; /* It has been worked out. */
  PlaitOdsFormat format;
} Style;

struct _PlaitOdsStyles
{
  GPtrArray *all;          /* Of Style, since one that is replaced may be in use. */
  GHashTable *cell_styles; /* By name, like the next two. */
  GHashTable *sheet_styles;
  GHashTable *codes;
  GStringChunk *texts;
  GString *key;

  guint depth;
  Style *style; /* Whichever is being read. */
  PlaitOdsNumberStyle *number_style;
  char *number_style_name;
};

static char *
keep_attribute (PlaitOdsStyles *styles, const PlaitXmlElement *element, const char *attribute)
{
  PlaitSpan value = plait_xml_get (element, attribute);

  return plait_span_is_absent (value)
             ? NULL
             : g_string_chunk_insert_len (styles->texts, value.data, (gssize) value.len);
}

PlaitOdsStyles *
plait_ods_styles_new (void)
{
  PlaitOdsStyles *styles = g_new0 (PlaitOdsStyles, 1);

  styles->all = g_ptr_array_new_with_free_func (g_free);
  styles->cell_styles = g_hash_table_new (g_str_hash, g_str_equal);
  styles->sheet_styles = g_hash_table_new (g_str_hash, g_str_equal);
  styles->codes = g_hash_table_new (g_str_hash, g_str_equal);
  styles->texts = g_string_chunk_new (4096);
  styles->key = g_string_new (NULL);
  return styles;
}

void
plait_ods_styles_free (PlaitOdsStyles *styles)
{
  g_clear_pointer (&styles->number_style, plait_ods_number_style_free);
  g_ptr_array_unref (styles->all);
  g_hash_table_unref (styles->cell_styles);
  g_hash_table_unref (styles->sheet_styles);
  g_hash_table_unref (styles->codes);
  g_string_chunk_free (styles->texts);
  g_string_free (styles->key, TRUE);
  g_free (styles);
}

static void
start_style (PlaitOdsStyles *styles, const PlaitXmlElement *element)
{
  PlaitSpan family = plait_xml_get (element, "family");
  gboolean is_of_sheet = plait_span_equal (family, PLAIT_SPAN ("table"));
  char *name = keep_attribute (styles, element, "name");

  if (name == NULL)
    return;

  styles->number_style = plait_ods_number_style_new (element, styles->codes);
  styles->number_style_name = name;
  if (!is_of_sheet && !plait_span_equal (family, PLAIT_SPAN ("table-cell")))
    return;

  styles->style = g_new0 (Style, 1);
  styles->style->parent = keep_attribute (styles, element, "parent-style-name");
  styles->style->number_style = keep_attribute (styles, element, "data-style-name");
  g_ptr_array_add (styles->all, styles->style);
  g_hash_table_insert (is_of_sheet ? styles->sheet_styles : styles->cell_styles, name,
                       styles->style);
}

void
plait_ods_styles_start (PlaitOdsStyles *styles, const PlaitXmlElement *element)
{
  if (styles->depth++ == 0)
    start_style (styles, element);
  else if (styles->number_style != NULL)
    plait_ods_number_style_start (styles->number_style, element);
  else if (styles->style != NULL && g_str_equal (element->name, "table-properties"))
    styles->style->hides_sheet = plait_span_equal (plait_xml_get (element, "display"),
                                                   PLAIT_SPAN ("false"));
}

void
plait_ods_styles_end (PlaitOdsStyles *styles, const char *name)
{
  if (--styles->depth == 0)
    styles->style = NULL;
  if (styles->number_style == NULL)
    return;

  if (styles->depth > 0)
    {
      plait_ods_number_style_end (styles->number_style, name);
      return;
    }

  g_autofree char *code = plait_ods_number_style_dup_code (styles->number_style);
  g_hash_table_insert (styles->codes, styles->number_style_name,
                       g_string_chunk_insert_const (styles->texts, code));
  g_clear_pointer (&styles->number_style, plait_ods_number_style_free);
}

void
plait_ods_styles_add_text (PlaitOdsStyles *styles, PlaitSpan text)
{
  if (styles->number_style != NULL)
    plait_ods_number_style_add_text (styles->number_style, text);
}

static Style *
find (PlaitOdsStyles *styles, GHashTable *table, PlaitSpan name)
{
  plait_append (g_string_truncate (styles->key, 0), name);
  return g_hash_table_lookup (table, styles->key->str);
}

static PlaitOdsFormat
work_out_format (const PlaitOdsStyles *styles, const Style *style)
{
  for (guint i = 0; i < MAX_ANCESTORS && style != NULL && style->number_style == NULL; i++)
    style = style->parent != NULL ? g_hash_table_lookup (styles->cell_styles, style->parent) : NULL;

  const char *code = style != NULL && style->number_style != NULL
                         ? g_hash_table_lookup (styles->codes, style->number_style)
                         : NULL;

  if (code == NULL || *code == '\0' || g_str_equal (code, PLAIT_ODS_GENERAL_CODE))
    return (PlaitOdsFormat){ 0 };
  if (g_str_equal (code, PLAIT_ODS_BOOLEAN_CODE))
    return (PlaitOdsFormat){ .is_boolean = TRUE };
  return (PlaitOdsFormat){ .code = code, .shown_as = plait_number_format_classify (code) };
}

const PlaitOdsFormat *
plait_ods_styles_find_format (PlaitOdsStyles *styles, PlaitSpan name)
{
  static const PlaitOdsFormat general = { 0 };

  if (plait_span_is_absent (name))
    return NULL;

  Style *style = find (styles, styles->cell_styles, name);
  if (style == NULL)
    return &general;

  if (!style->has_format)
    style->format = work_out_format (styles, style);
  style->has_format = TRUE;
  return &style->format;
}

gboolean
plait_ods_styles_hide_sheet (PlaitOdsStyles *styles, PlaitSpan name)
{
  const Style *style = find (styles, styles->sheet_styles, name);

  return style != NULL && style->hides_sheet;
}
