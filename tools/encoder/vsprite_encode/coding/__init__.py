"""Turn frames and sounds into streams, and check the result against its source."""
