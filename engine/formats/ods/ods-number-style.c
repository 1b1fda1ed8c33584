#include "engine/formats/ods/ods-number-style.h"

#define MAX_CODE_BYTES 255
#define MAX_DIGITS 30

struct _PlaitOdsNumberStyle
{
  GHashTable *codes;
  gboolean is_percentage;
  gboolean is_calendar;    /* It shows a date or a time. */
  gboolean starts_elapsed; /* Its next unit of time goes past a day, an hour or a minute. */

  GString *sections; /* Those for the numbers that it leaves to other styles. */
  guint n_sections;
  GString *code;
  GString *text;                 /* Of the last element. */
  gsize point;                   /* Where in the code the whole part of the number ends. */
  guint n_places;                /* How many digits that has. */
  guint position;                /* Of an embedded text: how many digits stand after it. */
  gsize lengths[MAX_DIGITS + 1]; /* Of what stands between the digits, at each position. */
};

static const struct
{
  const char *element;
  const char *short_code;
  const char *long_code;
} units[] = {
  { "year", "yy", "yyyy" },     { "month", "m", "mm" },
  { "day", "d", "dd" },         { "day-of-week", "ddd", "dddd" },
  { "hours", "h", "hh" },       { "minutes", "m", "mm" },
  { "seconds", "s", "ss" },     { "am-pm", "AM/PM", "AM/PM" },
  { "text-content", "@", "@" }, { "boolean", PLAIT_ODS_BOOLEAN_CODE, PLAIT_ODS_BOOLEAN_CODE },
};

static const struct
{
  const char *value;
  const char *code;
} colours[] = {
  { "#ff0000", "[Red]" },     { "#00ff00", "[Green]" }, { "#0000ff", "[Blue]" },
  { "#ff00ff", "[Magenta]" }, { "#00ffff", "[Cyan]" },  { "#ffff00", "[Yellow]" },
};

static gboolean
says (const PlaitXmlElement *element, const char *attribute, const char *value)
{
  return plait_span_equal (plait_xml_get (element, attribute), plait_span_of_text (value));
}

static guint
get_digits (const PlaitXmlElement *element, const char *attribute, guint otherwise)
{
  guint64 count = plait_xml_parse_count (plait_xml_get (element, attribute), otherwise);

  return (guint) MIN (count, MAX_DIGITS);
}

PlaitOdsNumberStyle *
plait_ods_number_style_new (const PlaitXmlElement *element, GHashTable *codes)
{
  static const char *const kinds[] = { "number-style",     "currency-style",
                                       "percentage-style", "date-style",
                                       "time-style",       "boolean-style",
                                       "text-style",       NULL };

  if (!g_strv_contains (kinds, element->name))
    return NULL;

  PlaitOdsNumberStyle *style = g_new (PlaitOdsNumberStyle, 1);
  *style = (PlaitOdsNumberStyle){
    .codes = codes,
    .is_percentage = g_str_equal (element->name, "percentage-style"),
    .is_calendar = g_str_equal (element->name, "date-style") ||
                   g_str_equal (element->name, "time-style"),
    .starts_elapsed = says (element, "truncate-on-overflow", "false"),
    .sections = g_string_new (NULL),
    .code = g_string_new (NULL),
    .text = g_string_new (NULL),
  };
  return style;
}

void
plait_ods_number_style_free (PlaitOdsNumberStyle *style)
{
  g_string_free (style->sections, TRUE);
  g_string_free (style->code, TRUE);
  g_string_free (style->text, TRUE);
  g_free (style);
}

static gboolean
is_too_long (const PlaitOdsNumberStyle *style)
{
  return style->sections->len + style->code->len + style->text->len > MAX_CODE_BYTES;
}

static void
append_repeated (GString *code, char c, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_c (code, c);
}

static void
append_unit (PlaitOdsNumberStyle *style, const PlaitXmlElement *element, const char *unit)
{
  guint n_decimals = get_digits (element, "decimal-places", 0);

  g_string_append_printf (style->code, style->starts_elapsed ? "[%s]" : "%s", unit);
  style->starts_elapsed = FALSE;
  if (says (element, "textual", "true"))
    g_string_append (style->code, "mm");
  if (n_decimals > 0)
    append_repeated (g_string_append_c (style->code, '.'), '0', n_decimals);
}

static void
append_digits (PlaitOdsNumberStyle *style, const PlaitXmlElement *element, guint n_places)
{
  gboolean is_grouped = says (element, "grouping", "true");
  guint n_zeros = get_digits (element, "min-integer-digits", 1);
  guint n_decimals = get_digits (element, "decimal-places", 0);
  guint n_shown = MIN (get_digits (element, "min-decimal-places", n_decimals), n_decimals);

  n_places = MAX (MAX (n_places, n_zeros), is_grouped ? 4 : 1);
  for (guint i = n_places; i > 0; i--)
    {
      g_string_append_c (style->code, i > n_zeros ? '#' : '0');
      if (is_grouped && i == 4)
        g_string_append_c (style->code, ',');
    }

  style->n_places = n_places;
  style->point = style->code->len;
  memset (style->lengths, 0, sizeof style->lengths);
  style->lengths[3] = is_grouped ? strlen (",") : 0;
  if (n_decimals > 0)
    append_repeated (g_string_append_c (style->code, '.'), '0', n_shown);
  append_repeated (style->code, '#', n_decimals - n_shown);
}

static void
append_number (PlaitOdsNumberStyle *style, const PlaitXmlElement *element)
{
  if (plait_span_is_absent (plait_xml_get (element, "decimal-places")) && !style->is_percentage &&
      get_digits (element, "min-integer-digits", 1) <= 1 && !says (element, "grouping", "true"))
    {
      g_string_append (style->code, PLAIT_ODS_GENERAL_CODE);
      return;
    }

  append_digits (style, element, 1);
  for (guint64 factor = plait_xml_parse_count (plait_xml_get (element, "display-factor"), 1);
       factor >= 1000; factor /= 1000)
    g_string_append_c (style->code, ',');
}

static void
append_scientific (PlaitOdsNumberStyle *style, const PlaitXmlElement *element)
{
  append_digits (style, element, get_digits (element, "exponent-interval", 1));
  g_string_append (style->code, says (element, "forced-exponent-sign", "false") ? "E-" : "E+");
  append_repeated (style->code, '0', MAX (get_digits (element, "min-exponent-digits", 2), 1));
}

static void
append_fraction (PlaitOdsNumberStyle *style, const PlaitXmlElement *element)
{
  guint64 denominator = plait_xml_parse_count (plait_xml_get (element, "denominator-value"), 0);

  if (!plait_span_is_absent (plait_xml_get (element, "min-integer-digits")))
    g_string_append (style->code, get_digits (element, "min-integer-digits", 0) > 0 ? "0 " : "# ");
  append_repeated (style->code, '?', MAX (get_digits (element, "min-numerator-digits", 1), 1));
  g_string_append_c (style->code, '/');
  if (denominator > 0)
    g_string_append_printf (style->code, "%" G_GUINT64_FORMAT, denominator);
  else
    append_repeated (style->code, '?', MAX (get_digits (element, "min-denominator-digits", 1), 1));
}

/* Whether Excel gives the section at @index this condition unasked. LibreOffice writes the largest
 * double where all numbers are meant. */
static gboolean
is_usual_condition (const char *condition, guint index)
{
  if (index == 0)
    return g_str_equal (condition, ">0") || g_str_equal (condition, ">=0") ||
           g_str_has_prefix (condition, "<=1.797");
  return g_str_equal (condition, index == 1 ? "<0" : "=0");
}

static void
add_section (PlaitOdsNumberStyle *style, const PlaitXmlElement *element)
{
  g_autofree char *test = plait_xml_dup (element, "condition");
  g_autofree char *name = plait_xml_dup (element, "apply-style-name");
  const char *code = name != NULL ? g_hash_table_lookup (style->codes, name) : NULL;

  if (code == NULL || test == NULL || !g_str_has_prefix (test, "value()"))
    return;

  g_autoptr (GString) condition = g_string_new (test + strlen ("value()"));
  g_string_replace (condition, "!=", "<>", 0);
  g_string_replace (condition, " ", "", 0);
  if (!is_usual_condition (condition->str, style->n_sections++))
    g_string_append_printf (style->sections, "[%s]", condition->str);
  g_string_append_printf (style->sections, "%s;", code);
}

void
plait_ods_number_style_start (PlaitOdsNumberStyle *style, const PlaitXmlElement *element)
{
  const char *name = element->name;

  if (is_too_long (style))
    return;

  g_string_truncate (style->text, 0);
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (name, units[i].element))
      append_unit (style, element,
                   says (element, "style", "long") ? units[i].long_code : units[i].short_code);

  for (guint i = 0; i < G_N_ELEMENTS (colours); i++)
    if (says (element, "color", colours[i].value))
      g_string_append (style->code, colours[i].code);

  if (g_str_equal (name, "number"))
    append_number (style, element);
  else if (g_str_equal (name, "scientific-number"))
    append_scientific (style, element);
  else if (g_str_equal (name, "fraction"))
    append_fraction (style, element);
  else if (g_str_equal (name, "embedded-text"))
    style->position = get_digits (element, "position", 0);
  else if (g_str_equal (name, "map"))
    add_section (style, element);
}

void
plait_ods_number_style_add_text (PlaitOdsNumberStyle *style, PlaitSpan text)
{
  if (!is_too_long (style))
    plait_append (style->text, text);
}

/* The last text, with quotes round whatever a code would take for something else. */
static GString *
quote_text (const PlaitOdsNumberStyle *style)
{
  const char *plain = style->is_calendar ? " -/:.," : style->is_percentage ? " -+()%" : " -+()";
  GString *quoted = g_string_new (NULL);

  for (const char *at = style->text->str; *at != '\0';)
    {
      int length = (int) strcspn (at, style->is_percentage ? "\"%" : "\"");

      if (at[strspn (at, plain)] == '\0' || (*at == '%' && style->is_percentage))
        g_string_append_c (quoted, *at++);
      else if (length == 0)
        g_string_append_printf (quoted, "\\%c", *at++);
      else
        {
          g_string_append_printf (quoted, "\"%.*s\"", length, at);
          at += length;
        }
    }

  return quoted;
}

/* A style may embed its texts in any order. */
static void
embed_text (PlaitOdsNumberStyle *style, const GString *text)
{
  guint position = MIN (style->position, style->n_places);
  gsize after = position;

  for (guint i = 0; i < position; i++)
    after += style->lengths[i];

  g_string_insert (style->code, (gssize) (style->point - after), text->str);
  style->lengths[position] += text->len;
  style->point += text->len;
}

void
plait_ods_number_style_end (PlaitOdsNumberStyle *style, const char *name)
{
  if (is_too_long (style) || style->text->len == 0)
    return;

  g_autoptr (GString) quoted = quote_text (style);
  if (g_str_equal (name, "text"))
    g_string_append (style->code, quoted->str);
  else if (g_str_equal (name, "embedded-text"))
    embed_text (style, quoted);
  else if (g_str_equal (name, "currency-symbol"))
    g_string_append_printf (style->code, "[$%s]", g_strdelimit (style->text->str, "]", ' '));
  else if (g_str_equal (name, "fill-character") && g_utf8_strlen (style->text->str, -1) == 1)
    g_string_append_printf (style->code, "*%s", style->text->str);
  g_string_truncate (style->text, 0);
}

char *
plait_ods_number_style_dup_code (const PlaitOdsNumberStyle *style)
{
  if (is_too_long (style))
    return g_strdup (PLAIT_ODS_GENERAL_CODE);
  return g_strconcat (style->sections->str, style->code->str, NULL);
}
