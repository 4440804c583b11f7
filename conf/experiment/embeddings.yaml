# @package _global_
# Table 3 of Robaidek et al., with a transformer in place of ELMo. It shares its folder with
# experiment=templates, and so the jobs with learned embeddings.
defaults:
  - override /model: bilstm_classifier

output_dir: runs/tables/templates
data:
  fold: all
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: draw_annotated,mawps
      embeddings: learned,glove,transformer
