/* The columns of tables that are stacked, with the inputs that have each. Two can be made one. */
#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/lineup.h"
#include "engine/inspect/page.h"
#include "engine/record/build.h"
#include "ui/dialogs/editors.h"
#include "ui/widgets/controls.h"

#define LINES_AT_A_TIME 12
#define MAX_OFFERED_COLUMNS 200
#define MAX_NAME_CHARACTERS 40
#define MAX_MARKS 8 /* For more inputs there is no room, so a line counts them. */
#define MARK_WIDTH 22

typedef struct
{
  guint place; /* Of its column in the lineup. */
  GtkWidget *box;
  GtkWidget *name;
  GtkWidget *remark;
  GtkWidget *accept;
  GtkWidget *count;
  GtkWidget *marks[MAX_MARKS];
  GtkWidget *menu;
} Line;

typedef struct
{
  GArray *lineup;
  GtkWidget *card;
  GtkWidget *show_more;
  GArray *lines; /* They are reused, so that none goes while its menu is acting. */
  guint n_wanted;
} Lineup;

static const PlaitLinedColumn *
get_column (const Lineup *self, guint place)
{
  return &g_array_index (self->lineup, PlaitLinedColumn, place);
}

/* With the spaces at its ends made visible, since those may be all that tells two names apart. */
static char *
spell_name (const char *name)
{
  g_autofree char *json = plait_build_quote (name);
  g_autofree char *spelled = plait_cell_spell (plait_span_of_text (json));

  return plait_message_shorten (plait_span_of_text (spelled), MAX_NAME_CHARACTERS);
}

static char *
spell_column (const Lineup *self, guint place)
{
  return spell_name (get_column (self, place)->names->pdata[0]);
}

/* Stores @sets, and puts the focus on the line of the column @name. */
static void
store (PlaitSettingRow *row, const char *sets, const char *name)
{
  Lineup *self = plait_setting_row_get_state (row);
  g_autofree char *kept = g_strdup (name);

  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (row)), NULL);
  plait_setting_row_set (row, g_str_equal (sets, "[]") ? PLAIT_ABSENT : plait_span_of_text (sets));
  for (guint i = 0; i < MIN (self->lines->len, self->lineup->len); i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);

      if (g_str_equal (get_column (self, line->place)->names->pdata[0], kept))
        gtk_widget_grab_focus (line->menu);
    }
}

/* The actions go by names, since more fields may be found while a menu is open. */
static gboolean
find_column (const Lineup *self, const char *name, guint *place)
{
  for (*place = 0; *place < self->lineup->len; ++*place)
    if (g_str_equal (get_column (self, *place)->names->pdata[0], name))
      return TRUE;
  return FALSE;
}

static void
on_unite (PlaitSettingRow *row, GVariant *names)
{
  Lineup *self = plait_setting_row_get_state (row);
  const char *kept;
  const char *other;
  guint into;
  guint from;

  g_variant_get (names, "(&s&s)", &kept, &other);
  if (find_column (self, kept, &into) && find_column (self, other, &from))
    {
      g_autofree char *sets = plait_lineup_dup_united (self->lineup, into, from);

      store (row, sets, kept);
    }
}

static void
on_part (PlaitSettingRow *row, GVariant *name)
{
  Lineup *self = plait_setting_row_get_state (row);
  guint place;

  if (find_column (self, g_variant_get_string (name, NULL), &place))
    {
      g_autofree char *sets = plait_lineup_dup_parted (self->lineup, place);

      store (row, sets, g_variant_get_string (name, NULL));
    }
}

static GVariant *
pair_new (const Lineup *self, guint into, guint from)
{
  return g_variant_new ("(ss)", get_column (self, into)->names->pdata[0],
                        get_column (self, from)->names->pdata[0]);
}

/* The columns that share no input with the one at @place are the likelier, and come first. */
static void
offer_columns (const Lineup *self, guint place, gboolean sharing, GMenu *menu)
{
  guint32 inputs = get_column (self, place)->inputs;

  for (guint i = 0; i < self->lineup->len &&
                    g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_OFFERED_COLUMNS;
       i++)
    {
      if (i == place || ((get_column (self, i)->inputs & inputs) != 0) != sharing)
        continue;

      g_autofree char *name = spell_column (self, i);
      g_autoptr (GString) label = g_string_new (name);

      g_string_replace (label, "_", "__", 0);

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

      g_menu_item_set_action_and_target_value (item, "lineup.unite", pair_new (self, i, place));
      g_menu_append_item (menu, item);
    }
}

static void
fill_menu (GtkMenuButton *button, gpointer row)
{
  Lineup *self = plait_setting_row_get_state (row);
  const Line *line = &g_array_index (self->lines, Line, 0);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();

  while (line->menu != GTK_WIDGET (button))
    line++;

  const GPtrArray *names = get_column (self, line->place)->names;

  if (names->len > 1)
    plait_menu_append_plain (menu, _ ("Keep Apart"), "lineup.part", names->pdata[0]);
  offer_columns (self, line->place, FALSE, others);
  offer_columns (self, line->place, TRUE, others);
  g_menu_append_section (menu, _ ("Make One With"), G_MENU_MODEL (others));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
add_line (PlaitSettingRow *row, Lineup *self)
{
  Line line = {
    .name = plait_filling_line_new (NULL, NULL),
    .remark = plait_filling_line_new (NULL, "caption"),
    .accept = gtk_button_new_with_label (_ ("Make One")),
    .count = plait_line_new (NULL, "numeric"),
    .menu = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                          FALSE, "valign", GTK_ALIGN_CENTER, NULL),
  };
  GtkWidget *texts = plait_vbox_new (0, line.name, line.remark, NULL);

  gtk_widget_set_valign (texts, GTK_ALIGN_CENTER);
  gtk_widget_set_valign (line.accept, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (line.accept, "caption-heading");
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (line.menu), fill_menu, row, NULL);

  line.box = plait_hbox_new (4, texts, line.accept, line.count, NULL);
  for (guint i = 0; i < MAX_MARKS; i++)
    {
      line.marks[i] = g_object_new (GTK_TYPE_LABEL, "width-request", MARK_WIDTH, "valign",
                                    GTK_ALIGN_CENTER, NULL);
      gtk_box_append (GTK_BOX (line.box), line.marks[i]);
    }
  gtk_box_append (GTK_BOX (line.box), line.menu);
  gtk_box_append (GTK_BOX (self->card), line.box);
  g_array_append_val (self->lines, line);
}

static void
show_inputs (const Lineup *self, const GPtrArray *ports, const Line *line)
{
  guint32 inputs = get_column (self, line->place)->inputs;
  g_autoptr (GString) lacking = g_string_new (NULL);
  g_autofree char *count = g_strdup_printf ("%d/%u", __builtin_popcount (inputs), ports->len);

  for (guint i = 0; i < MAX (ports->len, MAX_MARKS); i++)
    {
      const char *letter = i < ports->len ? ((const PlaitPort *) ports->pdata[i])->label : NULL;
      gboolean has_it = (inputs & (1u << i)) != 0;

      if (letter != NULL && !has_it)
        g_string_append_printf (lacking, "%s%s", lacking->len > 0 ? ", " : "", letter);
      if (i >= MAX_MARKS)
        continue;

      gtk_widget_set_visible (line->marks[i], letter != NULL && ports->len <= MAX_MARKS);
      gtk_label_set_text (GTK_LABEL (line->marks[i]), has_it ? letter : "–");
      plait_set_style (line->marks[i], "present", has_it);
    }

  g_autofree char *words = lacking->len > 0 ? g_strdup_printf (_ ("Not in input %s"), lacking->str)
                                            : g_strdup (_ ("In every input"));

  gtk_label_set_text (GTK_LABEL (line->count), count);
  gtk_widget_set_visible (line->count, ports->len > MAX_MARKS);
  gtk_widget_set_tooltip_text (line->box, words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->menu), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  words, -1);
}

/* NULL if there is nothing to say. */
static char *
make_remark (const Lineup *self, const GPtrArray *ports, const PlaitLinedColumn *column)
{
  g_autoptr (GString) others = g_string_new (NULL);

  if (column->likely != PLAIT_NO_LIKELY_COLUMN)
    {
      g_autofree char *name = spell_column (self, column->likely);

      return g_strdup_printf (_ ("The same as “%s”?"), name);
    }

  if (column->odd.kinds != 0)
    return plait_lined_column_describe_kinds (
        column, ((const PlaitPort *) ports->pdata[column->first.input])->label,
        ((const PlaitPort *) ports->pdata[column->odd.input])->label);

  for (guint i = 1; i < column->names->len; i++)
    {
      g_autofree char *name = spell_name (column->names->pdata[i]);

      g_string_append_printf (others, "%s%s", i > 1 ? ", " : "", name);
    }

  return others->len > 0 ? g_strdup_printf (_ ("Also called %s"), others->str) : NULL;
}

static void
show_line (const Lineup *self, const GPtrArray *ports, const Line *line)
{
  const PlaitLinedColumn *column = get_column (self, line->place);
  gboolean has_likely = column->likely != PLAIT_NO_LIKELY_COLUMN;
  g_autofree char *name = spell_column (self, line->place);
  g_autofree char *remark = make_remark (self, ports, column);
  g_autofree char *menu_name = g_strdup_printf (_ ("Line up “%s”"), name);

  gtk_label_set_text (GTK_LABEL (line->name), name);
  g_object_set (line->remark, "label", remark, "visible", remark != NULL, NULL);
  plait_set_style (line->remark, "accent", has_likely);
  plait_set_style (line->remark, "warning", !has_likely && column->odd.kinds != 0);
  plait_set_style (line->remark, "dim-label", !has_likely && column->odd.kinds == 0);
  plait_name_control (line->menu, menu_name);
  show_inputs (self, ports, line);

  gtk_widget_set_visible (line->accept, has_likely);
  if (!has_likely)
    return;

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (line->accept),
                                          pair_new (self, column->likely, line->place));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (line->accept), "lineup.unite");
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->accept),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, remark, -1);
}

/* The places of the columns: first those to decide on or decided, and last those that line up. */
static GArray *
order_columns (const Lineup *self, guint32 all_inputs)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint rank = 0; rank < 3; rank++)
    for (guint i = 0; i < self->lineup->len; i++)
      {
        const PlaitLinedColumn *column = get_column (self, i);
        gboolean is_paired = column->likely != PLAIT_NO_LIKELY_COLUMN || column->names->len > 1;

        if (rank == (is_paired || column->odd.kinds != 0 ? 0
                     : column->inputs != all_inputs      ? 1
                                                         : 2))
          g_array_append_val (order, i);
      }

  return order;
}

static void
summarise (PlaitSettingRow *row, const Lineup *self, guint32 all_inputs)
{
  guint n_columns = 0;
  guint n_lined_up = 0;
  gboolean has_odd = FALSE;

  for (guint i = 0; i < self->lineup->len; i++)
    {
      n_columns += get_column (self, i)->inputs != 0;
      n_lined_up += get_column (self, i)->inputs == all_inputs;
      has_odd |= get_column (self, i)->odd.kinds != 0;
    }

  g_autofree char *some = g_strdup_printf (
      _ ("In every input: %u of %u. Rows get null in the columns that their input lacks."),
      n_lined_up, n_columns);

  plait_setting_row_set_note (
      row, PLAIT_NOTE_PLAIN,
      n_columns == 0           ? _ ("They are listed once the inputs have been read.")
      : n_lined_up < n_columns ? some
      : has_odd ? _ ("The names line up, but not all the kinds. Change those in the sources.")
                : _ ("All the columns line up."));
}

static void
update (PlaitSettingRow *row)
{
  Lineup *self = plait_setting_row_get_state (row);
  PlaitNodeDraft *draft = plait_setting_row_get_draft (row);
  const GPtrArray *inputs = plait_node_draft_get_node (draft)->ports.inputs;
  g_autoptr (GPtrArray) ports = g_ptr_array_new ();
  g_autofree PlaitFields **fields = g_new (PlaitFields *, inputs->len);

  for (guint i = 0; i < plait_ports_count (inputs, PLAIT_PORT_MAIN); i++)
    {
      g_ptr_array_add (ports, inputs->pdata[i]);
      fields[i] = plait_node_draft_get_fields (draft, ((const PlaitPort *) inputs->pdata[i])->name);
    }

  g_clear_pointer (&self->lineup, g_array_unref);
  self->lineup = plait_lineup_new (fields, ports->len, plait_setting_row_get_value (row));

  guint32 all_inputs = (1u << ports->len) - 1;
  g_autoptr (GArray) order = order_columns (self, all_inputs);
  guint n_shown = MIN (order->len, self->n_wanted);

  while (self->lines->len < n_shown)
    add_line (row, self);
  for (guint i = 0; i < self->lines->len; i++)
    {
      Line *line = &g_array_index (self->lines, Line, i);

      gtk_widget_set_visible (line->box, i < n_shown);
      line->place = i < n_shown ? g_array_index (order, guint, i) : 0;
      if (i < n_shown)
        show_line (self, ports, line);
    }

  gtk_widget_set_visible (self->card, n_shown > 0);
  gtk_widget_set_visible (self->show_more, n_shown < order->len);
  summarise (row, self, all_inputs);
}

static void
on_show_more (PlaitSettingRow *row)
{
  Lineup *self = plait_setting_row_get_state (row);
  guint first_new = self->n_wanted;

  self->n_wanted += MIN (self->n_wanted, 4 * LINES_AT_A_TIME);
  plait_setting_row_refresh (row);
  gtk_widget_grab_focus (g_array_index (self->lines, Line, first_new).menu);
}

static GtkWidget *
build (PlaitSettingRow *row)
{
  Lineup *self = plait_setting_row_get_state (row);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->n_wanted = LINES_AT_A_TIME;
  self->card = plait_card_new ();
  gtk_widget_add_css_class (self->card, "lineup");
  plait_add_action (actions, "unite", "(ss)", G_CALLBACK (on_unite), row);
  plait_add_action (actions, "part", "s", G_CALLBACK (on_part), row);
  gtk_widget_insert_action_group (self->card, "lineup", G_ACTION_GROUP (actions));

  self->show_more = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show More"), "halign",
                                  GTK_ALIGN_START, NULL);
  plait_setting_row_connect (row, self->show_more, "clicked", G_CALLBACK (on_show_more));
  return plait_vbox_new (8, self->card, self->show_more, NULL);
}

static void
clear (gpointer state)
{
  Lineup *self = state;

  g_clear_pointer (&self->lineup, g_array_unref);
  g_clear_pointer (&self->lines, g_array_unref);
}

const PlaitEditor plait_lineup_editor = {
  .layout = PLAIT_LAYOUT_SECTION,
  .state_size = sizeof (Lineup),
  .label = N_ ("Columns"),
  .build = build,
  .update = update,
  .clear = clear,
};
