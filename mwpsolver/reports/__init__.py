"""Tables, tests of significance and plots, from saved predictions alone."""
