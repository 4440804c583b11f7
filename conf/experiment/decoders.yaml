# @package _global_
# GTS and the deductive decoder alone, over frozen RoBERTa, on their papers' English benchmarks.
defaults:
  - override /embeddings: transformer
  - override /recipe/experiment: decoders_${data} # the number of epochs

output_dir: runs/tables/decoders
data:
  fold: all
embeddings:
  layers: [4, 5, 6, 7, 8, 9]
  average: true
  size: 256
model:
  optimization:
    warmup: 0.03
trainer:
  gradient_clip_val: 2.0
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: gts,deductive
      data: mawps_single,asdiv_a,mawps_asdiv_to_svamp
