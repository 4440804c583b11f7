_target_: mwpsolver.nn.embeddings.transformer.TransformerEmbeddings
name: FacebookAI/roberta-base # a Hugging Face encoder, or a local folder
revision: main
layers: [3, 6, 9]
size: ${sizing.word_size} # the mix of the layers is projected to this
