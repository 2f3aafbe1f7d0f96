"""A counter at which staff speak and a Deaf visitor watches, as one TOML file describes it."""
