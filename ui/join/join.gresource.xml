<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/join">
    <file>advice-bar.ui</file>
  </gresource>
</gresources>
