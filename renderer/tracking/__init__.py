"""Where the signer and the arms are in a clip."""
