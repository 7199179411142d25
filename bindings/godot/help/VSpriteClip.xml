<?xml version="1.0" encoding="UTF-8" ?>
<class name="VSpriteClip" inherits="Resource">
<brief_description>A WebM file, with its animations, events, points, masks, slots and subtitles.</brief_description>
<description>
Loading a [code].webm[/code] gives one. Any number of [VSprite2D], [VSprite3D], [VSpriteTexture] and [VSpriteVideoStream] can share it. A large file is streamed.
</description>
<methods>
	<method name="open"><description>Opens a file, and returns an [enum Error]. Sprites that use the clip change to the new one. A failure changes nothing.</description></method>
	<method name="open_buffer"><description>As [method open], for a file's bytes.</description></method>
	<method name="get_error_message"><description>Why the last opening failed.</description></method>
	<method name="get_size"><description>The size of the canvas, in pixels.</description></method>
	<method name="get_pivot"><description>The place in the canvas that a sprite stands on.</description></method>
	<method name="get_animation_names"><description>The names of its segments, and [code]default[/code] for the whole clip.</description></method>
	<method name="has_animation"><description>Whether it has an animation of that name.</description></method>
	<method name="get_frame_count"><description>An animation's frames, or 0 for an unknown name.</description></method>
	<method name="get_length"><description>An animation's seconds, or 0 for an unknown name.</description></method>
	<method name="get_events"><description>A dictionary with [code]name[/code] and [code]frame[/code] for each event of an animation.</description></method>
	<method name="get_point_names"><description>The names of its points.</description></method>
	<method name="get_mask_names"><description>The names of its masks. The first is red in a shader, and the second green.</description></method>
	<method name="get_slot_names"><description>The names of its slots, from the bottom one up.</description></method>
	<method name="get_loop_count"><description>How many times an animation's segment says that it plays: -1 for forever, and 0 if it does not say.</description></method>
	<method name="get_subtitle_tracks"><description>A dictionary with [code]language[/code] and [code]name[/code] for each track of subtitles.</description></method>
	<method name="find_subtitle_track"><description>The index of the subtitles in a language, or in the nearest form of it, or -1.</description></method>
	<method name="get_audio_tracks"><description>A dictionary with [code]language[/code] and [code]name[/code] for each track.</description></method>
	<method name="find_audio_track"><description>The index of the track in a language, or in the nearest form of it, or -1.</description></method>
</methods>
<members>
	<member name="file" type="" setter="" getter="">The path that it has open.</member>
	<member name="source" type="" setter="" getter="">The clip that this one is a duplicate of, so that an export finds its file. The addon sets it.</member>
</members>
</class>
