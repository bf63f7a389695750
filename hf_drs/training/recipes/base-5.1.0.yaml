# The shipped `base` of release 5.1.0. docs/graph-parser.md says which files it needs.
architecture: graph
processor: {pretrained_encoder: FacebookAI/roberta-large}
model: {pretrained_layers: 18, dropout: 0.2}
release: 5.1.0
longest: {treebank: 40, samples: 40, semcor: 18, wordnet: 8}
schedule: linear
muon: true
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
saved_bits: 8
stages:
  - data: {gold: 2.5, layers: 1, samples: 0.5, composed: 0.6, treebank: 0.6, semcor: 0.4, wordnet: 0.25}
    epochs: 4
    batch_size: 128
    learning_rate: 0.004
  - data: {gold: 1.5, layers: 0.5, composed: 0.1, treebank: 0.08, samples: 0.1}
    epochs: 2
    batch_size: 96
    learning_rate: 0.0007
