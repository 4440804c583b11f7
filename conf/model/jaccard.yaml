# @package _global_
model:
  _target_: mwpsolver.models.retrievers.Jaccard
  bigrams: true
  same_count: true # prefer neighbours with as many numbers
  neighbours: 5 # the nearest whose template can be solved gives the answer
benchmark_command: model=jaccard_plain data=draw_annotated
