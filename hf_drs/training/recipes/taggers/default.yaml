# The shipped tagger of semantic tags and supertags: python -m hf_drs.training.taggers --help
embedding_size: 96
hidden_size: 160
min_clue_count: 3
dropout: 0.3
clue_dropout: 0.1
rare_clue_dropout: 2.0
label_smoothing: 0.1
epochs: 20
batch_words: 400
learning_rate: 0.006
weight_decay: 0.1
folds: 3
seed: 1
