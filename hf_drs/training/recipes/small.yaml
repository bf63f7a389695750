# The shipped `small`, distilled from `base`: --labelled-file holds base's parses of raw sentences.
# It also needs --layers-file.
architecture: anchored
model: {word_size: 96, sense_size: 64, dropout: 0.1, recurrent_dropout: 0.03, word_dropout: 0.07}
vocabulary: {words: 14000, senses: 10000}
schedule: linear
muon: true
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
saved_bits: 16
stages:
  - {data: {labelled: 1, gold: 2, layers: 0.3}, epochs: 2, batch_size: 96, learning_rate: 0.003}
  - {data: {gold: 1}, epochs: 2, batch_size: 64, learning_rate: 0.0004}
