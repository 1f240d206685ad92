<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="2" tileheight="2" tilecount="3" columns="3">
 <image source="tiles.png" width="6" height="2"/>
 <tile id="0" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="hits" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="1" duration="100"/>
  </animation>
 </tile>
</tileset>
