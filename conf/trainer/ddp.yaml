defaults:
  - default

devices: 2 # on each node
# Spawned workers do not run the command again, so this also works inside a sweep.
# Under srun, SLURM's tasks take their place.
strategy: ddp_spawn
