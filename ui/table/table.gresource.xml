<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/table">
    <file>form.ui</file>
    <file>menus.ui</file>
  </gresource>
</gresources>
