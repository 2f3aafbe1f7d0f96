"""An utterance in, video frames out."""
