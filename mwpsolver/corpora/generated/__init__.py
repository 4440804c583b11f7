"""A seeded generator of school problems, each built from a model of its story."""
