# The second paper's experiments, on the Stanford Sentiment Treebank. Credits are in docs/data.md.
treebanks:
  sst: {dataset: sst}

# Word vectors to start from. The reviews are another site's, and their labels are not read.
corpora:
  reviews: {dataset: english-text, tokenizer: whitespace, min_count: 2}
spaces:
  - {corpus: reviews, matrix: sw2, weighting: ppmi, compression: svd, dimensions: 100, exponent: 0.5}

trees:
  # The model comparison.
  - {treebank: sst, model: [rnn, mv-rnn, rntn, adamc, mixture, tree-lstm], replicas: 5}
  # The paper's own setting, with its unknown-word thresholds.
  - {treebank: sst, model: mixture, recipe: paper, dimensions: 5, components: 5, min_count: [2, 3, 4, 5], replicas: 5}
  # A sweep over d and K.
  - {treebank: sst, model: mixture, dimensions: [5, 16, 48], components: [1, 4, 8], replicas: 5}
  # What a space adds.
  - {treebank: sst, model: [mixture, tree-lstm], init: reviews-sw2-ppmi-svd100-p0.5, replicas: 5}
