"""Draws all of the project's art: the reference animations, and the battle sample's cast and scenery."""
