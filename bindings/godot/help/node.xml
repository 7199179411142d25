<methods>
	<method name="get_rect"><description>The clip's whole canvas, in local coordinates.</description></method>
	<method name="is_pixel_opaque"><description>Whether the picture on show covers a local position.</description></method>
</methods>
<members>
	<member name="layer_of" type="" setter="" getter="">Another sprite, whose playhead this one shares. Both always show the same frame.</member>
	<member name="centered" type="" setter="" getter="">Puts the clip's pivot on the node, and otherwise its top left corner. The pivot is its middle, unless the encoder was given another.</member>
	<member name="offset" type="" setter="" getter="">Moves the picture, in its pixels: to the right and down.</member>
	<member name="flip_h" type="" setter="" getter="">Mirrors left and right, about the pivot while it is [member centered].</member>
	<member name="flip_v" type="" setter="" getter="">Mirrors top and bottom, about the pivot while it is [member centered].</member>
	<member name="volume_db" type="" setter="" getter="">The volume of the clip's sound.</member>
	<member name="bus" type="" setter="" getter="">The audio bus for the clip's sound.</member>
</members>
