# @package _global_
embeddings:
  whiten: true
  size: null # these vectors keep their own size, whatever a data set's recipe says
