#include "ui/join/key-suggestions.h"

#include <glib/gi18n.h>

#include "engine/explain/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define MAX_SHOWN 3

/* The buttons stay when their words change, and so keep the focus. */
typedef struct
{
  GtkWidget *button;
  GtkLabel *keys;
  GtkLabel *matches;
} Offer;

struct _PlaitKeySuggestions
{
  GtkBox parent_instance;

  Offer offers[MAX_SHOWN];
  GtkWidget *sample;
};

G_DEFINE_FINAL_TYPE (PlaitKeySuggestions, plait_key_suggestions, GTK_TYPE_BOX)

static void
close_popover (GtkWidget *button)
{
  GtkWidget *popover = gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER);

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

static Offer
make_offer (guint place)
{
  GtkWidget *keys = plait_line_new (NULL, NULL);
  GtkWidget *matches = plait_paragraph_new (NULL, "caption");
  GtkWidget *words = plait_vbox_new (0, keys, matches, NULL);
  GtkWidget *verb = gtk_label_new (_ ("Use"));
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "child", plait_hbox_new (12, words, verb, NULL), "has-frame", FALSE, NULL);
  Offer offer = { button, GTK_LABEL (keys), GTK_LABEL (matches) };

  /* Long names must not widen a popover. */
  gtk_label_set_max_width_chars (offer.keys, 1);
  gtk_label_set_max_width_chars (offer.matches, 1);
  gtk_widget_add_css_class (matches, "dim-label");
  gtk_widget_add_css_class (verb, "verb");
  gtk_widget_set_hexpand (words, TRUE);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (offer.button), "u", place);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (offer.button), "advice.keys");
  g_signal_connect_after (offer.button, "clicked", G_CALLBACK (close_popover), NULL);
  return offer;
}

static void
show_offer (const Offer *offer, const PlaitSuggestion *suggestion)
{
  g_autofree char *keys = plait_suggestion_describe (suggestion);
  g_autofree char *matches = plait_suggestion_describe_matches (suggestion);
  /* Translators: the key fields, as "customer = id", and then how many rows match. */
  g_autofree char *spoken = g_strdup_printf (_ ("Match on %s: %s"), keys, matches);

  gtk_label_set_text (offer->keys, keys);
  gtk_label_set_text (offer->matches, matches);
  plait_name_control (offer->button, spoken);
  gtk_widget_set_tooltip_text (offer->button, spoken);
}

void
plait_key_suggestions_show (PlaitKeySuggestions *self, const PlaitExplanation *explanation)
{
  guint count = explanation != NULL ? explanation->suggestions->len : 0;

  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count == 0)
    return;

  for (guint i = 0; i < MAX_SHOWN; i++)
    {
      gtk_widget_set_visible (self->offers[i].button, i < count);
      if (i < count)
        show_offer (&self->offers[i],
                    &g_array_index (explanation->suggestions, PlaitSuggestion, i));
    }

  g_object_set (self->sample, "label", plait_explanation_describe_key_sample (explanation),
                "visible", explanation->suggestions_are_sampled, NULL);
}

static void
plait_key_suggestions_class_init (PlaitKeySuggestionsClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "keysuggestions");
}

static void
plait_key_suggestions_init (PlaitKeySuggestions *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);

  gtk_box_append (GTK_BOX (self), plait_line_new (_ ("Suggested Keys"), "heading"));
  for (guint i = 0; i < MAX_SHOWN; i++)
    {
      self->offers[i] = make_offer (i);
      gtk_box_append (GTK_BOX (self), self->offers[i].button);
    }

  self->sample = plait_remark_new (NULL);
  gtk_box_append (GTK_BOX (self), self->sample);
}
