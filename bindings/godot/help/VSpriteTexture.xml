<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpriteTexture" inherits="Texture2D">
<brief_description>A clip that plays wherever a texture goes.</brief_description>
<description>
It is for controls, shader uniforms and materials. All that use one texture show the same frame. A [VSpriteMaskTexture] gives its masks or normals. To hear it, use [method take_audio_stream].
</description>
@playback@
<members>
	<member name="mipmaps" type="" setter="" getter="">Makes mipmaps for each new frame, on the CPU.</member>
	<member name="ignore_pause" type="" setter="" getter="">Plays on while the tree is paused.</member>
</members>
</class>
