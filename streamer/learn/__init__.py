"""The page for learners: translations, their signs, and the dictionary."""
