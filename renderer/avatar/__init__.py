"""The person who is drawn from landmarks."""
