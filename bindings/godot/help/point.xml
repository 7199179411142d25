<members>
	<member name="point" type="" setter="" getter="">The name of one of the points of the parent's clip.</member>
	<member name="follow_rotation" type="" setter="" getter="">Turns the node's X axis the way that the point faces, and mirrors it with the sprite.</member>
</members>
