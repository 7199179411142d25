"""Write and read the WebM file that holds a clip (docs/format.md)."""
