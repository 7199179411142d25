<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSprite2D" inherits="Node2D">
<brief_description>Plays a WebM with alpha as a 2D sprite.</brief_description>
<description>
It works as [AnimatedSprite2D] does, with a [VSpriteClip] for its frames. Drag a clip into the viewport to add one.
[codeblock]
$Dragon.play("attack")
$Dragon.queue("idle")
[/codeblock]
A clip with normals is lit by any [Light2D]. A shader reads a clip's masks as [code]texture(SPECULAR_SHININESS_TEXTURE, UV).rg[/code].
After a second hidden it stops decoding. Its time and its signals go on.
</description>
@playback@
@node@
</class>
