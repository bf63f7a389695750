# As paper-silver, with model-labelled sentences (--labelled-file) in place of the silver data.
architecture: paper
model: {embedding_size: 300, hidden_size: 300, dropout: 0.2, label_smoothing: 0.1}
vocabulary: {source_tokens: 80, target_tokens: 150}
batch_size: 12
learning_rate: 0.002
clip_norm: 3
epochs: 6
stages:
  - data: {gold: 1, labelled: 1}
  - data: {gold: 1}
