<methods>
	<method name="play"><description>Starts an animation, and empties the queue. If it is the current one and has not finished, it goes on. With no [param name], it is the current one.</description></method>
	<method name="play_backwards"><description>Plays an animation from its end, in reverse.</description></method>
	<method name="queue"><description>Adds an animation to follow with no gap, up to 8. One that loops gives way at the end of a loop.</description></method>
	<method name="get_queue"><description>The animations that are yet to follow.</description></method>
	<method name="clear_queue"><description>Empties the queue.</description></method>
	<method name="pause"><description>Stops where it is. [method play] goes on from there.</description></method>
	<method name="stop"><description>Stops, and goes back to the animation's first frame.</description></method>
	<method name="set_frame_and_progress"><description>Sets [member frame] and [member frame_progress] together.</description></method>
	<method name="seek"><description>Jumps to a time within the animation. The events on the way do not fire.</description></method>
	<method name="advance"><description>Moves on by some seconds at once, and fires the events on the way.</description></method>
	<method name="save_state"><description>The animation, its time and the queue, for a saved game.</description></method>
	<method name="restore_state"><description>Goes back to what [method save_state] gave, and returns whether it could.</description></method>
	<method name="get_time"><description>The seconds since the animation's first frame.</description></method>
	<method name="get_playing_speed"><description>[member speed_scale] times the speed that [method play] was given, or 0 at rest.</description></method>
	<method name="keep_ready"><description>Keeps an animation's first frames decoded, so that [method play] shows it at once.</description></method>
	<method name="wait_for_frame"><description>Blocks until the current frame is decoded, for at most [param timeout] seconds. Returns whether it is.</description></method>
	<method name="has_point"><description>Whether the clip has that point at [member frame]. With [param on_show], in the picture on show, which may be late.</description></method>
	<method name="get_point"><description>Where a point is, in the node's local coordinates or the texture's pixels, or zero while it is absent. A name that the clip never has is an error.</description></method>
	<method name="get_point_rotation"><description>The way that a point faces, in radians.</description></method>
	<method name="has_box"><description>Whether the clip has that box at [member frame]. With [param on_show], in the picture on show.</description></method>
	<method name="get_box"><description>Where a box is, in the node's local coordinates or the texture's pixels, or an empty one while it is absent.</description></method>
	<method name="get_alpha"><description>The alpha of the picture on show at a position, from 0 to 1.</description></method>
	<method name="get_used_rect"><description>The bounds of what is not clear in the picture on show.</description></method>
	<method name="get_mask"><description>A mask's value in the picture on show at a position, from 0 to 1, as for a weak spot. It may be above 0 where the picture is clear.</description></method>
	<method name="set_mask_color"><description>Turns a mask's area to a colour, and keeps its shading. The colour's alpha is how far. The inspector, keys and tweens have it as the property [code]mask_colors/NAME[/code].</description></method>
	<method name="get_mask_color"><description>What [method set_mask_color] set, or a clear colour.</description></method>
	<method name="set_slot_texture"><description>Stretches any texture over a slot, or empties it with [code]null[/code]. A [ViewportTexture] or a [VSpriteTexture] stays live. It is also the property [code]slot_textures/NAME[/code].</description></method>
	<method name="get_slot_texture"><description>What [method set_slot_texture] set.</description></method>
	<method name="set_slot_text"><description>Puts plain text into a slot, over its texture, as large as fits. [member slot_label_settings] styles it. It is also the property [code]slot_texts/NAME[/code].</description></method>
	<method name="get_slot_text"><description>What [method set_slot_text] set.</description></method>
	<method name="get_subtitle"><description>The subtitle at the playhead as plain text, or an empty one. With no [param language], it is in [member subtitle_language].</description></method>
	<method name="take_audio_stream"><description>Gives the clip's sound as a stream for one audio player of your own, such as an [AudioStreamPlayer2D]. A node then no longer plays it.</description></method>
</methods>
<members>
	<member name="clip" type="" setter="" getter="">The [code].webm[/code] to play. If a new clip has the current animation, that goes on at the same time.</member>
	<member name="animation" type="" setter="" getter="">What is playing, or on show: one of the clip's segments, or [code]default[/code] for all of it.</member>
	<member name="frame" type="" setter="" getter="">The frame within the animation. After a jump, the old picture stays until the new one is decoded.</member>
	<member name="frame_progress" type="" setter="" getter="">How much of the frame has passed, from 0 to 1.</member>
	<member name="playing" type="" setter="" getter="">Whether it moves, in the editor too. It is not saved: use [member autoplay].</member>
	<member name="autoplay" type="" setter="" getter="">The animation that plays by itself when the game starts to show this.</member>
	<member name="speed_scale" type="" setter="" getter="">A factor on the speed. A negative one plays backwards.</member>
	<member name="loop" type="" setter="" getter="">Lets each animation repeat as its segment says, and forever if that does not say. Otherwise all play once.</member>
	<member name="one_shots" type="" setter="" getter="">Animations that play once all the same, for a clip whose segments do not say.</member>
	<member name="fade_time" type="" setter="" getter="">The seconds of a cross-fade at each change of animation.</member>
	<member name="premultiplied" type="" setter="" getter="">Gives premultiplied colour, for a material that blends so. Only that form can hold light, which is colour brighter than its alpha.</member>
	<member name="subtitle_language" type="" setter="" getter="">Such as [code]ja[/code] or [code]en:SDH[/code]. If it is empty, it is the game's locale, or else the clip's default track. A language that the clip lacks gives no text.</member>
	<member name="slot_label_settings" type="" setter="" getter="">The font, colour and outline of the text in slots. The outline grows with the text.</member>
	<member name="audio_track" type="" setter="" getter="">The index of the track to hear, or -1 for the clip's default one.</member>
	<member name="sync_to_audio" type="" setter="" getter="">Keeps the picture to what is heard, and not to the game's clock.</member>
</members>
<signals>
	<signal name="animation_changed"><description>[member animation] has changed.</description></signal>
	<signal name="animation_finished"><description>An animation has played to its end, or gives way to the queue.</description></signal>
	<signal name="animation_looped"><description>Another loop begins.</description></signal>
	<signal name="clip_changed"><description>[member clip] has changed.</description></signal>
	<signal name="frame_changed"><description>[member frame] has changed. It fires at most once as a game frame passes.</description></signal>
	<signal name="frame_event"><description>The playhead has entered a frame with one of the clip's events, even if that frame is never shown.</description></signal>
	<signal name="subtitle_changed"><description>[method get_subtitle] has changed. The text is empty when nobody speaks.</description></signal>
	<signal name="playback_error"><description>A name is unknown, the queue is full, or a frame cannot be read. It is also printed as an error.</description></signal>
</signals>
