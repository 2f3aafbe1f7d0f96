"""Signs as landmarks: read, cleaned, bridged and written."""
