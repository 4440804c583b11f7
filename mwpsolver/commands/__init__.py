"""What the entry points share, and the subcommands of `mwpsolver`."""
