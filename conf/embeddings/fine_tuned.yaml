_target_: mwpsolver.nn.embeddings.fine_tuned.FineTunedEmbeddings
name: FacebookAI/roberta-base # a Hugging Face encoder, or a local folder
revision: main
depth: 9 # how many of its layers are used
size: 112 # the last one's output is projected to this
rate_scale: 0.015 # the encoder's learning rate over the model's
