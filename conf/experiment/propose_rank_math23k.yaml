# @package _global_
defaults:
  - override /model: propose_rank
  - override /data: math23k
