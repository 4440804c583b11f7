# @package _global_
model:
  _target_: mwpsolver.models.retrievers.Cosine
  same_count: true # prefer neighbours with as many numbers
  neighbours: 5 # the nearest whose template can be solved gives the answer
benchmark_command: model=cosine_plain embeddings=glove data=draw_annotated
