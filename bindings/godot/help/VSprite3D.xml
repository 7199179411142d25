<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSprite3D" inherits="GeometryInstance3D">
<brief_description>Plays a WebM with alpha as a sprite in 3D.</brief_description>
<description>
It has all of [VSprite2D]'s playback, on a quad that stands on the clip's pivot. Points, boxes and hit tests are in metres in the node's XY plane, with Y up.
A clip with light, or one that is [member premultiplied], adds its glow to what is behind it. Fog, [member shaded] and [member alpha_cut] do not touch it. For a shader of your own, put a [VSpriteTexture] on a mesh.
</description>
@playback@
@node@
<members>
	<member name="pixel_size" type="" setter="" getter="">The metres that one pixel takes.</member>
	<member name="modulate" type="" setter="" getter="">Multiplies the colour and the alpha.</member>
	<member name="billboard" type="" setter="" getter="">Turns it about its pivot to face the camera. It is one of [enum BaseMaterial3D.BillboardMode].</member>
	<member name="shaded" type="" setter="" getter="">Lets the scene's lights fall on it, by the clip's normals if it has them.</member>
	<member name="alpha_cut" type="" setter="" getter="">Lets it write depth and cast shadows. It is one of the first three of [enum SpriteBase3D.AlphaCutMode].</member>
	<member name="no_depth_test" type="" setter="" getter="">Draws it over whatever is nearer.</member>
	<member name="texture_filter" type="" setter="" getter="">One of [enum BaseMaterial3D.TextureFilter]. Mipmaps are made on the CPU for each new frame.</member>
	<member name="render_priority" type="" setter="" getter="">Draws it after the clear things of a lower priority.</member>
</members>
<signals>
	<signal name="draw"><description>Its picture, or the place of that, has changed.</description></signal>
</signals>
</class>
