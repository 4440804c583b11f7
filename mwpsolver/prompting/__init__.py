"""Asking a language model for equations: its prompt, the ways to run it, and a cache of replies."""
