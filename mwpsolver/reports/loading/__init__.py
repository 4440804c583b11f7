"""Reading run folders, files of outcomes and files of answers, and pooling their results."""
