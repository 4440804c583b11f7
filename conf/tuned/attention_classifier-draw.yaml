# @package model
hops: 8
penalty: 0.1
