"""What `handcast align` reads and writes."""
