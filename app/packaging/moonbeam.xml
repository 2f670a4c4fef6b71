<?xml version="1.0" encoding="UTF-8"?>
<!-- These files end in .json and .jsonl like many others, so they are known by the format that they name at their start. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-moonbeam-level+json">
    <comment>Moonbeam level</comment>
    <sub-class-of type="application/json"/>
    <icon name="moonbeam"/>
    <magic priority="80">
      <match type="string" offset="0:256" value='"format": "moonbeam-level"'/>
      <match type="string" offset="0:256" value='"format":"moonbeam-level"'/>
    </magic>
  </mime-type>
  <mime-type type="application/x-moonbeam-pack+json">
    <comment>Moonbeam pack of levels</comment>
    <sub-class-of type="application/json"/>
    <icon name="moonbeam"/>
    <magic priority="80">
      <match type="string" offset="0:256" value='"format": "moonbeam-pack"'/>
      <match type="string" offset="0:256" value='"format":"moonbeam-pack"'/>
    </magic>
  </mime-type>
  <mime-type type="application/x-moonbeam-replay+json">
    <comment>Moonbeam replay</comment>
    <sub-class-of type="application/json"/>
    <icon name="moonbeam"/>
    <magic priority="80">
      <match type="string" offset="0:256" value='"format": "moonbeam-replay"'/>
      <match type="string" offset="0:256" value='"format":"moonbeam-replay"'/>
    </magic>
  </mime-type>
  <mime-type type="application/x-moonbeam-capture">
    <comment>Moonbeam capture of collisions</comment>
    <sub-class-of type="text/plain"/>
    <icon name="moonbeam"/>
    <magic priority="80">
      <match type="string" offset="0:256" value='"format": "moonbeam-capture"'/>
      <match type="string" offset="0:256" value='"format":"moonbeam-capture"'/>
    </magic>
  </mime-type>
  <mime-type type="application/x-moonbeam-playtest">
    <comment>Moonbeam playtest file</comment>
    <sub-class-of type="text/plain"/>
    <icon name="moonbeam"/>
    <magic priority="80">
      <match type="string" offset="0:256" value='"format": "moonbeam-playtest"'/>
      <match type="string" offset="0:256" value='"format":"moonbeam-playtest"'/>
    </magic>
  </mime-type>
</mime-info>
