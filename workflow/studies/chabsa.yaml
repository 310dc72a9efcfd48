# Japanese sentences from company reports, labelled positive or negative. They have no trees, so these are
# built from MeCab's analysis.
treebanks:
  chabsa: {dataset: chabsa}

trees:
  - {treebank: chabsa, model: [rnn, mv-rnn, rntn, adamc, mixture, tree-lstm], replicas: 5}
