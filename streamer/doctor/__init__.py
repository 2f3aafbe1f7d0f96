"""Checks of all that `serve` depends on. They download nothing and start no server."""
