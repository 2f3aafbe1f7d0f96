"""Taiwan Sign Language's signs and sentence pairs, from their publishers to the user's machine."""
