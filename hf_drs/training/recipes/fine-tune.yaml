# Adapts `small`, or the model in --init-from, to the DRSs in --train-file.
architecture: anchored
init_from: small
epochs: 5
batch_size: 16
schedule: linear
learning_rate: 0.0003
adapter_learning_rate: 0.0001
adam_beta2: 0.98
clip_norm: 5
