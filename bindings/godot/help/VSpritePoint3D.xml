<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpritePoint3D" inherits="Node3D">
<brief_description>Follows a point of the [VSprite3D] that is its parent.</brief_description>
<description>
Give it a sword, a light or a hit area as a child. It keeps to the picture on show, in the editor too, and hides while the point is absent. It sets its own transform and visibility, so move or hide its children instead.
</description>
@point@
</class>
