"""The shell around the three stages: pipeline, sockets, pages and command line."""
