_target_: mwpsolver.nn.embeddings.transformer.TransformerEmbeddings
name: FacebookAI/roberta-base # a Hugging Face encoder, or a local folder
revision: main
layers: [3, 6, 9]
size: 112 # the mix of the layers is projected to this
average: false # mix the layers equally and cache only that, for large training sets
