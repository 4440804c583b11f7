# The optimizer of the template models.
learning_rate: 4e-3
batch_size: ${per_data:32,{draw:16,math23k:64}} # problems
algorithm: adam # AdamW; or sgd
schedule: linear # constant; or plateau, which halves the rate when validation perplexity stalls
weight_decay: 0.05
warmup: 0.0 # the share of all steps over which the rate rises
