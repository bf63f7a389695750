# The shipped model for German, Dutch and Italian. docs/languages.md says which files it needs.
architecture: graph
processor: {pretrained_encoder: sentence-transformers/LaBSE}
model: {pretrained_layers: 11, adapted_layers: 3, dropout: 0.2}
release: 5.1.0
language: de
other_languages: [nl, it]
longest: {treebank: 25, silver: 25, copper: 25, semcor: 12, wordnet: 6}
schedule: linear
muon: true
weight_decay: 0.05
adam_beta2: 0.98
clip_norm: 5
saved_bits: 8
evaluate_every: 2
stages:
  - data: {english: 1.5, gold: 3, projected: 2, joined: 0.5, silver: 0.2, copper: 0.6, layers: 1, composed: 0.4, treebank: 0.25, semcor: 0.25, wordnet: 0.2}
    epochs: 4
    batch_size: 128
    learning_rate: 0.004
  - data: {english: 0.3, gold: 2, projected: 0.5, joined: 0.12, composed: 0.05, treebank: 0.03}
    epochs: 2
    batch_size: 64
    learning_rate: 0.0007
    adapter_learning_rate: 0.0002
