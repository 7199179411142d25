"""What every step uses: plain values, errors, messages, files and other programs."""
