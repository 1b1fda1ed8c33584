<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/join">
    <file>advice-bar.ui</file>
    <file>review.ui</file>
    <file>threshold-panel.ui</file>
  </gresource>
</gresources>
