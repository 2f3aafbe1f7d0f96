"""The HTTP and WebSocket side of the server and the relay."""
