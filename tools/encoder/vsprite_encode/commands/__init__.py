"""What the program can be asked to do: make a clip or a batch of them, edit one, and tell of it."""
