"""The commands of `handcast`. Each imports its libraries when it runs, to start quickly."""
