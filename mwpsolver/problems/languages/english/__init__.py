"""English number words, clock times, nouns, verbs and simple sentences."""
