<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-neurarium-experiment">
    <comment>Neurarium experiment</comment>
    <sub-class-of type="application/json"/>
    <icon name="neurarium"/>
    <glob pattern="*.neurarium"/>
    <magic priority="60">
      <match type="string" offset="1:32" value="&quot;neurarium-experiment&quot;"/>
    </magic>
  </mime-type>
</mime-info>
