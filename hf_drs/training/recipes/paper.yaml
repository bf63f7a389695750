# The gold-only baseline of van Noord, Toral and Bos (2019), with the settings of its Table 3.
architecture: paper
model: {embedding_size: 300, hidden_size: 300, dropout: 0.2, label_smoothing: 0.1}
vocabulary: {source_tokens: 80, target_tokens: 150}
epochs: 15
batch_size: 12
learning_rate: 0.002
decay: 0.8
decay_start: 9
clip_norm: 3
