"""Rooms on an MQTT broker, and the relays that serve them. See docs/reference/mqtt.md."""
