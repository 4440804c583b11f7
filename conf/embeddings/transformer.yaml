_target_: mwpsolver.nn.embeddings.transformer.TransformerEmbeddings
name: FacebookAI/roberta-base # a Hugging Face encoder, or a local folder
revision: main
layers: ${sizing.mixed_layers}
size: ${sizing.word_size} # the mix of the layers is projected to this
