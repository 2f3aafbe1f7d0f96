"""Where a signer teaches Handcast: recordings, verdicts, corrections and spoken words."""
