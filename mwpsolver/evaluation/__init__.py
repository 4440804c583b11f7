"""From ranked equations to solutions, scores and reports. Nothing here knows a model family."""
