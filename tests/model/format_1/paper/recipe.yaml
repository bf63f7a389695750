architecture: paper
model:
  embedding_size: 6
  hidden_size: 6
  dropout: 0.0
  bfloat16_search: false
train_file: train.txt
epochs: 4
data:
  gold: 120
batch_size: 2
learning_rate: 0.03
schedule: linear
bfloat16: false
saved_bits: 16
checkpoint_steps: 475
evaluate_every: 100
dev_file: train.txt
