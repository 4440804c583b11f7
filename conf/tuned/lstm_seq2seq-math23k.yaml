# @package sizing
epochs: 18
validate_every: 3
