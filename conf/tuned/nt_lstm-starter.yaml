# @package sizing
epochs: 20
