# The gold and silver baseline of van Noord, Toral and Bos (2019): six epochs on both, six on gold.
architecture: paper
model: {embedding_size: 300, hidden_size: 300, dropout: 0.2, label_smoothing: 0.1}
vocabulary: {source_tokens: 80, target_tokens: 150}
batch_size: 12
learning_rate: 0.002
clip_norm: 3
epochs: 6
stages:
  - data: {gold: 1, silver: 1}
  - data: {gold: 1}
