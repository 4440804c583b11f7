# The optimizer of the template models.
_target_: mwpsolver.models.learner.Optimization
learning_rate: 4e-3
batch_size: ${sizing.batch_size} # problems
algorithm: adam # or sgd
schedule: linear # constant; or plateau, which halves the rate when validation perplexity stalls
weight_decay: 0.05
