# The shipped `base`. It needs --layers-file and --wordnet-dir.
architecture: anchored
processor: {pretrained_encoder: FacebookAI/roberta-large}
model: {pretrained_layers: 18, adapted_layers: 6, adapter_rank: 16}
data: {gold: 1, layers: 0.5, wordnet: 0.04}
epochs: 14
batch_size: 32
schedule: linear
muon: true
learning_rate: 0.003
adapter_learning_rate: 0.001
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
evaluate_every: 2
saved_bits: 16
