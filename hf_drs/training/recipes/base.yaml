architecture: anchored
processor: {pretrained_encoder: FacebookAI/roberta-base}
model: {pretrained_layers: 12, adapted_layers: 6, adapter_rank: 16}
data: {gold: 1, layers: 1}
epochs: 12
batch_size: 32
schedule: linear
learning_rate: 0.003
adapter_learning_rate: 0.001
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
half_weights: true
