"""Token embeddings: learned, static, and frozen contextual ones."""
