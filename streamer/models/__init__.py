"""Speech models: fetched once, converted once, and kept in one portable folder."""
