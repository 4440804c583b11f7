_target_: mwpsolver.nn.embeddings.elmo.ElmoEmbeddings
options: ??? # an official options.json
weights: ??? # and its .hdf5 file
size: 112 # the mix of the layers is projected to this
