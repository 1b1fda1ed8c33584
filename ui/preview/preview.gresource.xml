<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/preview">
    <file>inspector.ui</file>
    <file>live-result.ui</file>
    <file>preview-pane.ui</file>
    <file>records-view.ui</file>
    <file>status.ui</file>
    <file>trace-panel.ui</file>
  </gresource>
</gresources>
