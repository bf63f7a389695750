# The anchored model on gold DRSs alone, with no pretrained encoder. A start for your own data.
architecture: anchored
epochs: 12
batch_size: 32
schedule: linear
muon: true
learning_rate: 0.003
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
evaluate_every: 2
