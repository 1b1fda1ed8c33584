<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/chart">
    <file>chart-view.ui</file>
  </gresource>
</gresources>
