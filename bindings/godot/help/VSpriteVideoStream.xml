<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpriteVideoStream" inherits="VideoStream">
<brief_description>A WebM with alpha and sound for [VideoStreamPlayer].</brief_description>
<description>
Set [member clip], or else [member VideoStream.file]. The player's [method VideoStreamPlayer.get_video_texture] is a [VSpriteTexture], which has the clip's events, masks and slots.
</description>
<members>
	<member name="clip" type="" setter="" getter="">The [code].webm[/code] to play.</member>
	<member name="premultiplied" type="" setter="" getter="">Keeps a clip's light, for a player whose material has [constant CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA].</member>
	<member name="subtitle_language" type="" setter="" getter="">As [member VSprite2D.subtitle_language].</member>
</members>
<signals>
	<signal name="subtitle_changed"><description>The subtitle of a player of this stream has changed. The text is plain, and empty when nobody speaks or the player has stopped.</description></signal>
</signals>
</class>
