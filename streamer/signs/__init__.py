"""A language's signs: installed packs and notation, and bringing packs in and out."""
