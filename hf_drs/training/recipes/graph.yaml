# The graph parser on gold DRSs alone, with no pretrained encoder. A start for your own data.
architecture: graph
epochs: 12
batch_size: 64
schedule: linear
muon: true
learning_rate: 0.004
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
evaluate_every: 4
