"""A seeded generator that composes stories from events and relations, in several families."""
