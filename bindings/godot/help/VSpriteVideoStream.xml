<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpriteVideoStream" inherits="VideoStream">
<brief_description>A WebM with alpha and sound for [VideoStreamPlayer].</brief_description>
<description>
Set [member clip], or else [member VideoStream.file]. The player's [method VideoStreamPlayer.get_video_texture] is a [VSpriteTexture], whose [signal VSpriteTexture.frame_event] can cue subtitles.
</description>
<members>
	<member name="clip" type="" setter="" getter="">The [code].webm[/code] to play.</member>
	<member name="premultiplied" type="" setter="" getter="">Keeps a clip's light, for a player whose material has [constant CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA].</member>
</members>
</class>
