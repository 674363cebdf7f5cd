<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spinlab">
    <comment>Spinlab lesson</comment>
    <comment xml:lang="de">Spinlab-Lektion</comment>
    <sub-class-of type="text/plain"/>
    <icon name="spinlab"/>
    <glob pattern="*.spinlab"/>
  </mime-type>
</mime-info>
