#include "ui/preview/port-tabs.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/tab.h"
#include "ui/widgets/controls.h"

#define MAX_LABEL_CHARACTERS 20

#define SPACING 2

struct _PlaitPortTabs
{
  GtkWidget parent_instance;

  GPtrArray *tabs; /* The inputs' come first. */
  guint n_inputs;
  GtkWidget *arrow; /* Between the inputs and the outputs. */
  GtkWidget *more;  /* Shown while some tabs are not. */
};

G_DEFINE_FINAL_TYPE (PlaitPortTabs, plait_port_tabs, GTK_TYPE_WIDGET)

char *
plait_port_tab_name (gboolean is_input, const char *port)
{
  return g_strconcat (is_input ? "input:" : "output:", port, NULL);
}

static void
show_port_records (GtkWidget *tab, const PlaitPortRecords *records)
{
  guint64 n = records->n_records;
  g_autofree char *label = plait_message_shorten (plait_span_of_text (records->port->label),
                                                  MAX_LABEL_CHARACTERS);
  g_autofree char *number = plait_count_to_text (n);
  g_autofree char *count = NULL;
  g_autofree char *spoken = NULL;

  if (records->state == PLAIT_RESULT_READY)
    {
      count = g_strdup (number);
      spoken = g_strdup_printf (ngettext ("%s, %s record", "%s, %s records", n), label, number);
    }
  else if (records->state == PLAIT_RESULT_PENDING)
    {
      count = g_strconcat (n > 0 ? number : "", "…", NULL);
      spoken = g_strdup_printf (_ ("%s, not counted yet"), label);
    }

  plait_tab_set_text (tab, label, count != NULL ? count : "", spoken != NULL ? spoken : label);
  plait_set_style (tab, "error", records->port->role == PLAIT_PORT_FAIL && count != NULL && n > 0);
}

static gboolean
is_tab_of (const PlaitPortRecords *records, const char *tab)
{
  g_autofree char *name = plait_port_tab_name (records->is_input, records->port->name);

  return g_strcmp0 (name, tab) == 0;
}

static gboolean
has_tabs_of (PlaitPortTabs *self, const GPtrArray *ports)
{
  gboolean same = self->tabs->len == ports->len;

  for (guint i = 0; same && i < ports->len; i++)
    {
      GVariant *name = gtk_actionable_get_action_target_value (self->tabs->pdata[i]);

      same = is_tab_of (ports->pdata[i], g_variant_get_string (name, NULL));
    }

  return same;
}

static void
make_tabs (PlaitPortTabs *self, const GPtrArray *ports)
{
  g_ptr_array_set_size (self->tabs, 0);
  self->n_inputs = 0;

  for (guint i = 0; i < ports->len; i++)
    {
      const PlaitPortRecords *records = ports->pdata[i];
      g_autofree char *name = plait_port_tab_name (records->is_input, records->port->name);
      GtkWidget *tab = plait_tab_new (name);

      gtk_widget_insert_before (tab, GTK_WIDGET (self),
                                records->is_input ? self->arrow : self->more);
      g_signal_connect_swapped (tab, "toggled", G_CALLBACK (gtk_widget_queue_allocate), self);
      g_ptr_array_add (self->tabs, tab);
      self->n_inputs += records->is_input ? 1 : 0;
    }
}

void
plait_port_tabs_update (PlaitPortTabs *self, const GPtrArray *ports)
{
  if (!has_tabs_of (self, ports))
    make_tabs (self, ports);
  for (guint i = 0; i < ports->len; i++)
    show_port_records (self->tabs->pdata[i], ports->pdata[i]);
}

PlaitPortRecords *
plait_port_tabs_choose (const GPtrArray *ports, const char *tab)
{
  PlaitPortRecords *main_output = NULL;

  for (guint i = 0; i < ports->len; i++)
    {
      PlaitPortRecords *records = ports->pdata[i];

      if (is_tab_of (records, tab))
        return records;

      /* An input that asks a question stands in for the output that waits for the answer. */
      if (main_output == NULL &&
          (records->is_input ? records->answers != NULL : records->port->role == PLAIT_PORT_MAIN))
        main_output = records;
    }

  return main_output != NULL || ports->len == 0 ? main_output : ports->pdata[0];
}

static void
fill_menu (GtkMenuButton *more, gpointer data)
{
  PlaitPortTabs *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < self->tabs->len; i++)
    plait_tab_add_to_menu (self->tabs->pdata[i], menu);
  gtk_menu_button_set_menu_model (more, G_MENU_MODEL (menu));
}

static int
get_room_for (GtkWidget *child)
{
  int width = 0;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width + SPACING;
}

static gboolean
has_both_sides (PlaitPortTabs *self)
{
  return self->n_inputs > 0 && self->n_inputs < self->tabs->len;
}

static int
get_room_for_all (PlaitPortTabs *self)
{
  int room = has_both_sides (self) ? get_room_for (self->arrow) : 0;

  for (guint i = 0; i < self->tabs->len; i++)
    room += get_room_for (self->tabs->pdata[i]);
  return room;
}

static void
plait_port_tabs_measure (GtkWidget *widget,
                         GtkOrientation orientation,
                         int for_size,
                         int *minimum,
                         int *natural,
                         int *minimum_baseline,
                         int *natural_baseline)
{
  PlaitPortTabs *self = PLAIT_PORT_TABS (widget);
  int widest = 0;

  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      gtk_widget_measure (self->more, orientation, -1, minimum, natural, NULL, NULL);
      return;
    }

  for (guint i = 0; i < self->tabs->len; i++)
    widest = MAX (widest, get_room_for (self->tabs->pdata[i]));
  *natural = get_room_for_all (self);
  *minimum = MIN (*natural, widest + get_room_for (self->more));
}

/* The chosen tab has the first claim on the room, then the outputs, and then the inputs. */
static void
choose_shown (PlaitPortTabs *self, int room)
{
  gboolean all_fit = get_room_for_all (self) <= room;

  room -= get_room_for (self->more);
  for (guint i = 0; i < self->tabs->len; i++)
    if (gtk_toggle_button_get_active (self->tabs->pdata[i]))
      room -= get_room_for (self->tabs->pdata[i]);

  for (guint i = 0; i < self->tabs->len; i++)
    {
      GtkWidget *tab = self->tabs->pdata[(self->n_inputs + i) % self->tabs->len];
      gboolean is_chosen = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (tab));

      room -= is_chosen ? 0 : get_room_for (tab);
      gtk_widget_set_child_visible (tab, all_fit || is_chosen || room >= 0);
    }

  gtk_widget_set_child_visible (self->arrow, all_fit && has_both_sides (self));
  gtk_widget_set_child_visible (self->more, !all_fit);
}

static void
plait_port_tabs_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int taken = 0;

  choose_shown (PLAIT_PORT_TABS (widget), width);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int room = get_room_for (child);
      GtkAllocation place = { is_mirrored ? width - taken - room : taken, 0, room - SPACING,
                              height };

      if (!gtk_widget_get_child_visible (child))
        continue;
      gtk_widget_size_allocate (child, &place, -1);
      taken += room;
    }
}

static void
plait_port_tabs_dispose (GObject *object)
{
  PlaitPortTabs *self = PLAIT_PORT_TABS (object);

  g_clear_pointer (&self->tabs, g_ptr_array_unref);
  g_clear_pointer (&self->arrow, gtk_widget_unparent);
  g_clear_pointer (&self->more, gtk_widget_unparent);

  G_OBJECT_CLASS (plait_port_tabs_parent_class)->dispose (object);
}

static void
plait_port_tabs_class_init (PlaitPortTabsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_port_tabs_dispose;
  widget_class->measure = plait_port_tabs_measure;
  widget_class->size_allocate = plait_port_tabs_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TAB_LIST);
}

static void
plait_port_tabs_init (PlaitPortTabs *self)
{
  self->tabs = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);

  self->arrow = g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-end-symbolic", "accessible-role",
                              GTK_ACCESSIBLE_ROLE_PRESENTATION, "opacity", 0.4, NULL);
  gtk_widget_set_parent (self->arrow, GTK_WIDGET (self));

  self->more = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "has-frame",
                             FALSE, "tooltip-text", _ ("All Ports"), NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->more), fill_menu, self, NULL);
  plait_name_control (self->more, _ ("All Ports"));
  gtk_widget_set_parent (self->more, GTK_WIDGET (self));

  plait_name_control (GTK_WIDGET (self), _ ("Ports"));
}
