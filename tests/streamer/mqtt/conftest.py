from tests.streamer.test_room import room, stages

__all__ = ["room", "stages"]
