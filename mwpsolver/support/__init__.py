"""What every other package builds on: errors, limits, file writing, and the names of parts."""
