"""Chinese: numerals, clock times, labels and word segmentation."""
