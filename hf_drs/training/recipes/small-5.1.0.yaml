# The shipped `small` of release 5.1.0, distilled from `base`: --labelled-file holds its parses.
# docs/graph-parser.md says which other files it needs.
architecture: graph
model:
  word_vectors: sentence-transformers/all-MiniLM-L6-v2
  word_size: 128
  hidden_size: 160
  node_size: 192
  dropout: 0.1
  word_dropout: 0.06
vocabulary: {words: 22000, senses: 12000}
release: 5.1.0
longest: {treebank: 40, samples: 40, semcor: 30, wordnet: 10}
schedule: linear
muon: true
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
saved_bits: 8
stages:
  - data: {labelled: 1, gold: 2.5, layers: 1, samples: 0.5, composed: 0.6, treebank: 0.7, semcor: 0.2, wordnet: 0.2}
    epochs: 6
    batch_size: 256
    learning_rate: 0.005
  - data: {labelled: 0.1, gold: 1.5, layers: 0.5, samples: 0.1, composed: 0.15, treebank: 0.2}
    epochs: 2
    batch_size: 128
    learning_rate: 0.0007
