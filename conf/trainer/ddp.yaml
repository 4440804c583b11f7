defaults:
  - default

devices: 2
# Spawned workers do not run the command again, so this also works inside a sweep.
strategy: ddp_spawn
