# Adapts `small`, or the model in --init-from, to the DRSs in --train-file.
init_from: small
epochs: 5
min_steps: 120
max_steps: 2000
batch_size: 16
schedule: linear
learning_rate: 0.0005
adapter_learning_rate: 0.0001
adam_beta2: 0.98
clip_norm: 5
