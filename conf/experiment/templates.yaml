# @package _global_
# Tables 1 and 2 of Robaidek et al., with our default sizes. Cosine is in experiment=cosine.
output_dir: runs/tables/templates
data:
  fold: all
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data: draw_annotated,draw,mawps,math23k
      model: jaccard_plain,jaccard,bilstm_classifier,attention_classifier,lstm_seq2seq,cnn_seq2seq,hybrid
