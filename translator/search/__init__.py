"""From tagged words to signs: what may be signed, in which orders, and the best of those."""
