"""All that is particular to a language, in one package for each."""
