#include <glib/gi18n.h>

#include "ui/document/discard.h"
#include "ui/graph/edits.h"
#include "ui/table/formulas.h"
#include "ui/table/table-editor-private.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notices.h"

#define BRANCH_OFFER_SECONDS 10
#define TALLEST_FORM 470

G_DEFINE_FINAL_TYPE (PlaitTableEditor, plait_table_editor, G_TYPE_OBJECT)

static void
withdraw_branch (PlaitTableEditor *self)
{
  g_clear_pointer (&self->as_branch, plait_pipeline_unref);
  g_clear_pointer (&self->branch_id, g_free);
  if (self->branch_offer != NULL)
    adw_toast_dismiss (self->branch_offer);
  g_clear_weak_pointer (&self->branch_offer);
}

/* Someone who wants a second list from the same rows may not mean to change the first. */
static void
offer_branch (PlaitTableEditor *self,
              const PlaitListing *listing,
              const PlaitTableEdit *edit,
              PlaitPipeline *before)
{
  g_autoptr (PlaitTableEdit) branch = plait_table_edit_copy (edit);
  AdwToast *toast = plait_toast_new (_ ("The later nodes now get these rows"));

  branch->is_branch = TRUE;
  self->branch_id = plait_table_edit_apply (branch, listing, before, &self->as_branch);

  adw_toast_set_button_label (toast, _ ("Make It a _Branch"));
  adw_toast_set_action_name (toast, "table.branch");
  adw_toast_set_timeout (toast, BRANCH_OFFER_SECONDS);
  g_set_weak_pointer (&self->branch_offer, toast);
  plait_records_view_add_toast (self->view, toast);
}

/* Any other edit withdraws the offer, so the one to undo is that which it was made for. */
static void
make_branch (PlaitTableEditor *self)
{
  g_autoptr (PlaitPipeline) pipeline = g_steal_pointer (&self->as_branch);
  g_autofree char *id = g_steal_pointer (&self->branch_id);

  if (pipeline == NULL)
    return;

  g_clear_weak_pointer (&self->branch_offer);
  plait_document_undo (self->document);
  plait_document_edit (self->document, pipeline);
  plait_document_reveal_node (self->document, id);
}

static void
apply_to (PlaitTableEditor *self, const PlaitListing *listing, const PlaitTableEdit *edit)
{
  g_autoptr (PlaitPipeline) before =
      plait_pipeline_ref (plait_document_get_pipeline (self->document));
  g_autoptr (PlaitPipeline) after = NULL;
  g_autofree char *id = NULL;
  const PlaitNode *node = NULL;

  if (!plait_table_is_editable (before, listing))
    return;

  id = plait_table_edit_apply (edit, listing, before, &after);
  node = plait_pipeline_find_node (after, id);
  plait_document_edit_trusted (self->document, after);

  /* After an output, the work goes on from the rows on show. */
  if (!plait_node_has_side (node, PLAIT_CARD_SIDE_OUTPUT))
    {
      g_autofree char *notice = g_strdup_printf (_ ("“%s” is written when you run the pipeline"),
                                                 plait_node_get_title (node));

      plait_records_view_tell (self->view, notice);
      return;
    }

  plait_grid_keep_place (self->grid, id, edit->column);
  plait_document_reveal_node (self->document, id);
  if (edit->changes_rows && !edit->is_branch && plait_table_feeds_any (before, listing))
    offer_branch (self, listing, edit, before);
}

void
plait_table_editor_apply (PlaitTableEditor *self, PlaitTableEdit *edit)
{
  g_autoptr (PlaitListing) listing = plait_listing_ref (self->listing);

  apply_to (self, listing, edit);
  plait_table_edit_free (edit);
}

static void
on_apply (PlaitTableEditor *self, const PlaitTableEdit *edit, PlaitTableForm *form)
{
  apply_to (self, plait_table_form_get_listing (form), edit);
}

/* A closed form would hold on to the records of its listing. */
static void
drop_closed_form (gpointer user_data)
{
  PlaitTableEditor *self = user_data;

  self->dropping = 0;
  if (self->form != NULL && !gtk_widget_get_visible (self->form))
    g_clear_pointer (&self->form, gtk_widget_unparent);
}

static void
on_closed (PlaitTableEditor *self)
{
  plait_records_view_focus_rows (self->view);
  if (self->dropping == 0)
    self->dropping = g_idle_add_once (drop_closed_form, self);
}

/* Either leaves the column's values in sight. At its side, a tall form can slide into view. */
static GtkPositionType
choose_side (GtkWidget *view, GdkRectangle place)
{
  graphene_point_t top = GRAPHENE_POINT_INIT (0, (float) place.y);

  return gtk_widget_compute_point (view, GTK_WIDGET (gtk_widget_get_root (view)), &top, &top) &&
                 top.y < TALLEST_FORM
             ? GTK_POS_RIGHT
             : GTK_POS_TOP;
}

void
plait_table_editor_ask_at (PlaitTableEditor *self,
                           const PlaitTableFormType *type,
                           gpointer data,
                           GtkWidget *widget,
                           GdkRectangle place)
{
  GtkWidget *view = GTK_WIDGET (self->view);
  graphene_point_t corner = GRAPHENE_POINT_INIT ((float) place.x, (float) place.y);

  if (gtk_widget_compute_point (widget, view, &corner, &corner))
    place = (GdkRectangle){ (int) corner.x, (int) corner.y, place.width, place.height };

  g_clear_pointer (&self->form, gtk_widget_unparent);
  self->form = GTK_WIDGET (plait_table_form_new (type, self->listing, self->columns, data));
  g_signal_connect_swapped (self->form, "apply", G_CALLBACK (on_apply), self);
  g_signal_connect_swapped (self->form, "closed", G_CALLBACK (on_closed), self);

  gtk_widget_set_parent (self->form, view);
  gtk_popover_set_position (GTK_POPOVER (self->form), choose_side (view, place));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->form), &place);
  gtk_popover_popup (GTK_POPOVER (self->form));
}

void
plait_table_editor_ask (PlaitTableEditor *self, const PlaitTableFormType *type, gpointer data)
{
  plait_table_editor_ask_at (
      self, type, data, GTK_WIDGET (self->grid),
      plait_grid_get_heading_bounds (self->grid, plait_grid_get_selection (self->grid).column));
}

/* Those that are chosen, or else the one that the cursor is in. */
static GPtrArray *
list_columns (PlaitTableEditor *self)
{
  const GArray *chosen = plait_grid_get_chosen (self->grid);
  GPtrArray *columns = g_ptr_array_new ();

  for (guint i = 0; self->listing != NULL && i < MAX (chosen->len, 1); i++)
    {
      guint number = chosen->len > 0 ? g_array_index (chosen, guint, i)
                                     : plait_grid_get_selection (self->grid).column;

      if (number < plait_listing_get_n_columns (self->listing) &&
          plait_column_list_get (self->listing->columns, number)->path != NULL)
        g_ptr_array_add (columns,
                         (gpointer) plait_column_list_get (self->listing->columns, number));
    }

  return columns;
}

static gboolean
are_same_columns (const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len &&
         (a->len == 0 || memcmp (a->pdata, b->pdata, a->len * sizeof (gpointer)) == 0);
}

static void
follow_view (PlaitTableEditor *self)
{
  const PlaitPipeline *pipeline = plait_document_get_pipeline (self->document);
  const PlaitPage *page = plait_grid_get_page (self->grid);
  PlaitListing *listing = plait_records_view_get_current (self->view);
  PlaitListing *before = self->listing;
  g_autoptr (GPtrArray) columns_before = self->columns;

  self->listing = listing != NULL && plait_table_is_editable (pipeline, listing)
                      ? plait_listing_ref (listing)
                      : NULL;
  self->columns = list_columns (self);
  if (!are_same_columns (self->columns, columns_before))
    plait_table_editor_stop_trial (self);
  plait_discard_pointer (&before, plait_listing_unref);

  plait_grid_set_editable (self->grid,
                           page != NULL && plait_table_is_editable (pipeline, page->listing));
  plait_table_editor_update_actions (self);
}

static void
add_formulas (GtkBuilder *menus)
{
  for (const PlaitFormula *formula = plait_formulas; formula->name != NULL; formula++)
    {
      g_autofree char *action = g_strconcat ("table.add-", formula->name, NULL);
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (formula->label), action);
      gboolean is_arithmetic = formula->n_columns == 2 && formula->reads_as == PLAIT_COLUMN_NUMBER;

      /* Those are seen even with one column chosen, or no one would find them. */
      if (!is_arithmetic)
        g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
      g_menu_append_item (
          G_MENU (gtk_builder_get_object (menus, is_arithmetic ? "arithmetic" : "formulas")), item);
    }
}

PlaitTableEditor *
plait_table_editor_new (PlaitRecordsView *view, PlaitDocument *document)
{
  g_return_val_if_fail (PLAIT_IS_RECORDS_VIEW (view) && PLAIT_IS_DOCUMENT (document), NULL);

  g_autoptr (GtkBuilder) menus = gtk_builder_new_from_resource ("/org/plait/Plait/table/menus.ui");
  PlaitTableEditor *self = g_object_new (PLAIT_TYPE_TABLE_EDITOR, NULL);

  self->view = g_object_ref (view);
  self->grid = plait_records_view_get_grid (view);
  self->document = g_object_ref (document);
  self->actions = g_simple_action_group_new ();
  self->columns = g_ptr_array_new ();

  plait_table_editor_add_actions (self);
  plait_add_action (self->actions, "branch", NULL, G_CALLBACK (make_branch), self);
  add_formulas (menus);
  gtk_widget_insert_action_group (GTK_WIDGET (view), "table", G_ACTION_GROUP (self->actions));
  plait_records_view_offer_edits (view, G_MENU_MODEL (gtk_builder_get_object (menus, "cell_edits")),
                                  G_MENU_MODEL (gtk_builder_get_object (menus, "heading_menu")));

  g_signal_connect_object (view, "changed", G_CALLBACK (follow_view), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::pipeline", G_CALLBACK (withdraw_branch), self,
                           G_CONNECT_SWAPPED);
  follow_view (self);
  return self;
}

static void
plait_table_editor_dispose (GObject *object)
{
  PlaitTableEditor *self = PLAIT_TABLE_EDITOR (object);

  plait_table_editor_stop_trial (self);
  withdraw_branch (self);
  if (self->form != NULL)
    g_signal_handlers_disconnect_by_data (self->form, self);
  g_clear_pointer (&self->form, gtk_widget_unparent);
  g_clear_handle_id (&self->dropping, g_source_remove);

  if (self->view != NULL)
    gtk_widget_insert_action_group (GTK_WIDGET (self->view), "table", NULL);
  g_clear_object (&self->view);
  g_clear_object (&self->document);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  plait_discard_pointer (&self->listing, plait_listing_unref);

  G_OBJECT_CLASS (plait_table_editor_parent_class)->dispose (object);
}

static void
plait_table_editor_class_init (PlaitTableEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plait_table_editor_dispose;
}

static void
plait_table_editor_init (PlaitTableEditor *self)
{
}
