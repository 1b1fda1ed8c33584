<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/window">
    <file>palette.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
  </gresource>
</gresources>
