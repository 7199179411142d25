"""Read an artist's export, of any kind, as frames of sRGB with their timing."""
