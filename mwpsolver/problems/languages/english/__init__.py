"""English: number words, clock times, labels, units and lists."""
