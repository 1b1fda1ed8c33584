<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/dialogs">
    <file>field-picker.ui</file>
    <file>node-dialog.ui</file>
  </gresource>
</gresources>
