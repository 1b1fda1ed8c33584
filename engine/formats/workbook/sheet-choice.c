#include "engine/formats/workbook/sheet-choice.h"

#include <fnmatch.h>
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/text.h"
#include "engine/formats/workbook/archive.h"
#include "engine/pipeline/offers.h"
#include "engine/record/names.h"

GStrv
plait_workbook_dup_sheet_names (const PlaitWorkbook *book)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (gboolean is_hidden = FALSE; is_hidden <= TRUE; is_hidden++)
    for (guint i = 0; i < book->sheets->len; i++)
      if (plait_workbook_get_entry (book, i)->is_hidden == is_hidden)
        g_strv_builder_add (names, plait_workbook_get_entry (book, i)->name);

  return g_strv_builder_end (names);
}

GStrv
plait_workbook_dup_area_names (const PlaitWorkbook *book)
{
  g_autoptr (PlaitNames) names = plait_names_new ();

  for (guint i = 0; i < book->named_areas->len; i++)
    plait_names_add (
        names, plait_span_of_text (g_array_index (book->named_areas, PlaitNamedArea, i).name));

  return plait_names_dup_list (names);
}

static gboolean
matches (const char *pattern, const char *name)
{
  g_autofree char *folded_pattern = g_utf8_casefold (pattern, -1);
  g_autofree char *folded_name = g_utf8_casefold (name, -1);

  /* GLib's patterns have no sets, and fnmatch() knows UTF-8 only in some locales. */
  if (strchr (pattern, '[') != NULL)
    return fnmatch (folded_pattern, folded_name, FNM_NOESCAPE) == 0;
  return g_pattern_match_simple (folded_pattern, folded_name);
}

static void
add_sheet (GArray *choices, guint index)
{
  PlaitSheetChoice choice = { .sheet = index, .area = PLAIT_WHOLE_SHEET };

  g_array_append_val (choices, choice);
}

static guint
find_first_visible (const PlaitWorkbook *book)
{
  for (guint i = 0; i < book->sheets->len; i++)
    if (!plait_workbook_get_entry (book, i)->is_hidden)
      return i;

  return 0;
}

/* No two sheets' names differ only in letter case. */
static gboolean
add_sheet_by_name (const PlaitWorkbook *book, const char *name, GArray *choices)
{
  for (guint i = 0; i < book->sheets->len && choices->len == 0; i++)
    if (plait_text_equal_but_for_case (name, plait_workbook_get_entry (book, i)->name))
      add_sheet (choices, i);

  return choices->len > 0;
}

static gboolean
add_sheets (const PlaitWorkbook *book, const char *sheet, GArray *choices, GError **error)
{
  if (sheet == NULL)
    add_sheet (choices, find_first_visible (book));
  else if (!add_sheet_by_name (book, sheet, choices))
    for (guint i = 0; i < book->sheets->len; i++)
      if (!plait_workbook_get_entry (book, i)->is_hidden &&
          matches (sheet, plait_workbook_get_entry (book, i)->name))
        add_sheet (choices, i);

  if (sheet == NULL || choices->len > 0)
    return TRUE;

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (sheet));
  g_auto (GStrv) names = plait_workbook_dup_sheet_names (book);
  g_autofree char *list = plait_message_list ((const char *const *) names);
  g_autoptr (GPtrArray) answers = NULL;

  plait_set_error (
      error, PLAIT_ERROR_DATA,
      strpbrk (sheet, "*?[") != NULL
          ? _ ("No visible sheet matches “%s”. Set ‘sheet’ to one that the workbook has: %s.")
          : _ ("There is no sheet “%s”. Set ‘sheet’ to one that the workbook has: %s."),
      shown, list);
  plait_offer_to_read (&answers, "sheet", (const char *const *) names);
  plait_error_add_answers (error, answers);
  return FALSE;
}

static gboolean
refuse_other_sheet (const PlaitWorkbook *book, const char *range, guint index, GError **error)
{
  const char *name = plait_workbook_get_entry (book, index)->name;
  g_autofree char *shown_range = plait_message_excerpt (plait_span_of_text (range));
  g_autofree char *shown_sheet = plait_message_excerpt (plait_span_of_text (name));

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The range “%s” is on the sheet “%s”. Remove ‘sheet’, or correct ‘range’."), shown_range,
      shown_sheet);
}

static gboolean
refuse_unknown_range (const PlaitWorkbook *book, const char *range, GError **error)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (range));
  g_auto (GStrv) names = plait_workbook_dup_area_names (book);
  g_autofree char *list = plait_message_list ((const char *const *) names);

  if (names[0] == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("There is no table or range “%s”. Set ‘range’ to an address such "
                               "as B4:F200."),
                            shown);
  return plait_set_error (error, PLAIT_ERROR_DATA,
                          _ ("There is no table or range “%s”. Set ‘range’ to an address such as "
                             "B4:F200, or to a name that the workbook has: %s."),
                          shown, list);
}

/* Adds the areas called @name. Each sheet may have one of its own. */
static void
add_named_areas (const PlaitWorkbook *book, const char *name, GArray *places)
{
  g_autofree const PlaitNamedArea **by_sheet = g_new0 (const PlaitNamedArea *, book->sheets->len);

  for (guint i = 0; i < book->named_areas->len; i++)
    {
      const PlaitNamedArea *named = &g_array_index (book->named_areas, PlaitNamedArea, i);

      if (by_sheet[named->sheet] == NULL && plait_text_equal_but_for_case (name, named->name))
        by_sheet[named->sheet] = named;
    }

  for (guint i = 0; i < book->sheets->len; i++)
    if (by_sheet[i] != NULL)
      g_array_append_vals (
          places, &(PlaitSheetChoice){ i, by_sheet[i]->area, TRUE, by_sheet[i], FALSE }, 1);
}

/* A formula puts a name in apostrophes if it has spaces, and doubles those that it has. */
static char *
unquote (PlaitSpan name)
{
  if (name.len < 2 || name.data[0] != '\'' || name.data[name.len - 1] != '\'')
    return plait_span_dup (name);

  GString *plain = g_string_new_len (name.data + 1, (gssize) name.len - 2);
  g_string_replace (plain, "''", "'", 0);
  return g_string_free (plain, FALSE);
}

static void
set_areas (GArray *choices, PlaitArea area)
{
  for (guint i = 0; i < choices->len; i++)
    {
      g_array_index (choices, PlaitSheetChoice, i).area = area;
      g_array_index (choices, PlaitSheetChoice, i).is_range = TRUE;
    }
}

/* Adds the areas of a @range that says which sheet it is on: a name, or Sheet!B4:F200. */
static gboolean
add_places (const PlaitWorkbook *book, const char *range, GArray *places, GError **error)
{
  const char *mark = strrchr (range, '!');
  PlaitArea area;

  add_named_areas (book, range, places);
  if (places->len > 0 || plait_area_parse (range, &area))
    return TRUE;
  if (mark == NULL || !plait_area_parse (mark + 1, &area))
    return refuse_unknown_range (book, range, error);

  g_autofree char *name = unquote (plait_span_between (range, mark));
  if (add_sheet_by_name (book, name, places))
    {
      set_areas (places, area);
      return TRUE;
    }

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));
  g_auto (GStrv) names = plait_workbook_dup_sheet_names (book);
  g_autofree char *list = plait_message_list ((const char *const *) names);
  return plait_set_error (error, PLAIT_ERROR_DATA,
                          _ ("There is no sheet “%s”. Correct ‘range’; the workbook has %s."),
                          shown, list);
}

/* Both arrays are in the order of the sheets. */
static GArray *
keep_places_on (const GArray *places, const GArray *sheets)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (PlaitSheetChoice));

  for (guint i = 0, j = 0; i < places->len && j < sheets->len;)
    {
      const PlaitSheetChoice *place = &g_array_index (places, PlaitSheetChoice, i);
      guint sheet = g_array_index (sheets, PlaitSheetChoice, j).sheet;

      if (place->sheet == sheet)
        g_array_append_vals (kept, place, 1);
      i += place->sheet <= sheet;
      j += place->sheet >= sheet;
    }

  return kept;
}

static gboolean
refuse_repeated_name (const char *range, GError **error)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (range));

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("Several sheets have a range “%s”. Set ‘sheet’ to one of them, or to * for all."), shown);
}

GArray *
plait_workbook_choose (const PlaitWorkbook *book,
                       const char *sheet,
                       const char *range,
                       GError **error)
{
  g_autoptr (GArray) sheets = g_array_new (FALSE, FALSE, sizeof (PlaitSheetChoice));
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (PlaitSheetChoice));
  PlaitArea area;

  if (book->sheets->len == 0)
    {
      plait_archive_set_damaged (error);
      return NULL;
    }

  if (!add_sheets (book, sheet, sheets, error) ||
      (range != NULL && !add_places (book, range, places, error)))
    return NULL;

  if (places->len == 0)
    {
      if (range != NULL && plait_area_parse (range, &area))
        set_areas (sheets, area);
      return g_steal_pointer (&sheets);
    }

  g_autoptr (GArray) kept = sheet != NULL ? keep_places_on (places, sheets) : g_array_ref (places);
  if (kept->len == 0)
    refuse_other_sheet (book, range, g_array_index (places, PlaitSheetChoice, 0).sheet, error);
  else if (sheet == NULL && kept->len > 1)
    refuse_repeated_name (range, error);
  else
    return g_steal_pointer (&kept);
  return NULL;
}
