"""What a run keeps on disk: its folder, its checkpoints, their formats, and migrations."""
