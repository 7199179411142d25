"""Encode artists' animations as WebM clips with transparency, for the vsprite library."""

__version__ = "2.0.0"
