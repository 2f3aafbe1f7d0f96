"""Rooms on an MQTT broker, and the relays that serve them to viewers. See docs/mqtt.md."""
