# @package sizing
epochs: 50
