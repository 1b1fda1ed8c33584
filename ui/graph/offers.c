#include "ui/graph/offers.h"

#include <glib/gi18n.h>

#include "engine/nodes/registry.h"
#include "ui/graph/edits.h"

/* People know the English words of other tools in any language. */
static const char *
intern_keywords (const char *name, const char *keywords)
{
  g_autofree char *all = keywords != NULL ? g_strjoin (",", name, keywords, _ (keywords), NULL)
                                          : NULL;

  return all != NULL ? g_intern_string (all) : name;
}

static PlaitOffer
offer_use (const PlaitNodeType *type, const PlaitNodeUse *use)
{
  /* Translators: a type of node, and what it is set up to do. */
  g_autofree char *help = g_strdup_printf (C_ ("node and use", "%s: %s"), _ (type->label),
                                           _ (use->help));

  return (PlaitOffer){ type, _ (use->label), g_intern_string (help),
                       intern_keywords ("", use->keywords), use->settings };
}

const PlaitOffer *
plait_offers (void)
{
  static GArray *offers;
  const PlaitNodeType *const *types = plait_node_types ();

  if (offers != NULL)
    return (const PlaitOffer *) offers->data;

  offers = g_array_new (TRUE, TRUE, sizeof (PlaitOffer));
  for (guint i = 0; types[i] != NULL; i++)
    {
      PlaitOffer offer = { types[i], _ (types[i]->label), _ (types[i]->help),
                           intern_keywords (types[i]->name, types[i]->keywords), NULL };

      g_array_append_val (offers, offer);
    }

  for (guint i = 0; types[i] != NULL; i++)
    for (const PlaitNodeUse *use = types[i]->uses; use != NULL && use->label != NULL; use++)
      {
        PlaitOffer offer = offer_use (types[i], use);

        g_array_append_val (offers, offer);
      }

  return (const PlaitOffer *) offers->data;
}

/* The words of @text, case-folded, with @separator before each. */
static char *
join_words (const char *text, const char *separator)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (text, NULL, NULL);
  g_autofree char *joined = g_strjoinv (separator, words);

  return g_strconcat (separator, joined, NULL);
}

/* Words are run together, so "cross-tab", "cross tab" and "crosstab" are one. */
static PlaitFound
rate_keywords (const char *typed, const char *letters, const char *keywords)
{
  g_auto (GStrv) list = g_strsplit (keywords, ",", -1);
  PlaitFound found = PLAIT_FOUND_NOT;

  for (guint i = 0; list[i] != NULL; i++)
    {
      g_autofree char *keyword = join_words (list[i], "");

      if (g_str_equal (keyword, letters))
        return PLAIT_FOUND_BY_WHOLE_KEYWORD;
      if (g_str_has_prefix (keyword, letters) || g_str_match_string (typed, list[i], TRUE))
        found = PLAIT_FOUND_BY_KEYWORD;
    }

  return found;
}

PlaitFound
plait_search_rate (const char *typed, const char *title, const char *help, const char *keywords)
{
  g_autofree char *phrase = join_words (typed, " ");
  g_autofree char *letters = join_words (typed, "");
  g_autofree char *words = join_words (title, " ");
  g_autofree char *all = g_strjoin (" ", title, help != NULL ? help : "", keywords, NULL);
  PlaitFound found = PLAIT_FOUND_NOT;

  if (*letters == '\0' || g_str_equal (words, phrase))
    return PLAIT_FOUND_BY_WHOLE_TITLE;

  if (strstr (words, phrase) != NULL)
    found = PLAIT_FOUND_BY_PHRASE;
  else if (g_str_match_string (typed, title, TRUE))
    found = PLAIT_FOUND_BY_TITLE;
  else if (g_str_match_string (typed, all, TRUE))
    found = PLAIT_FOUND_BY_HELP;

  PlaitFound by_keyword = keywords != NULL ? rate_keywords (typed, letters, keywords)
                                           : PLAIT_FOUND_NOT;

  return MAX (found, by_keyword);
}

PlaitFound
plait_offer_rate (const PlaitOffer *offer, const char *typed)
{
  if (offer->settings != NULL && *typed == '\0')
    return PLAIT_FOUND_NOT;
  return plait_search_rate (typed, offer->title, offer->help, offer->keywords);
}

char *
plait_edit_add_offer (PlaitChange *change, const PlaitOffer *offer, graphene_point_t position)
{
  char *id = plait_edit_add_node (change, offer->type, position);

  if (offer->settings != NULL)
    plait_change_take_node (
        change, plait_node_with_settings (plait_change_find_node (change, id), offer->settings));
  return id;
}
