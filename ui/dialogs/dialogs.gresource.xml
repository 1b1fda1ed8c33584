<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/dialogs">
    <file>columns-dialog.ui</file>
    <file>condition-line.ui</file>
    <file>export-dialog.ui</file>
    <file>field-picker.ui</file>
    <file>first-lines-view.ui</file>
    <file>item-card.ui</file>
    <file>list-button.ui</file>
    <file>list-popover.ui</file>
    <file>node-dialog.ui</file>
    <file>pipeline-dialog.ui</file>
    <file>run-dialog.ui</file>
  </gresource>
</gresources>
