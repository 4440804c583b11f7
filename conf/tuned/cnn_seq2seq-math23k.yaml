# @package sizing
epochs: 10
