"""The server's own microphone."""
