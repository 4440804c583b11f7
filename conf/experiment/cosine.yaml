# @package _global_
# The cosine row of Table 2 of Robaidek et al. For Chinese, add: data=math23k embeddings=learned
defaults:
  - override /embeddings: glove

output_dir: runs/tables/templates
data:
  fold: all
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: draw_annotated,draw,mawps
      model: cosine_plain,cosine
