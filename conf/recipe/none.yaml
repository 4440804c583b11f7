# @package _global_
# Takes the model's general defaults, with no exceptions for the data set.
{}
