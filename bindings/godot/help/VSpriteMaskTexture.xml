<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpriteMaskTexture" inherits="Texture2D">
<brief_description>The masks of a [VSpriteTexture], as red and green.</brief_description>
<description>
It keeps to that texture's frame. Give it to a shader's uniform, or for a clip with normals, use it as the normal map of a [CanvasTexture] or a [BaseMaterial3D].
</description>
<members>
	<member name="texture" type="" setter="" getter="">The texture whose masks it shows.</member>
</members>
</class>
