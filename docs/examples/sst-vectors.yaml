# SST from pretrained word vectors. docs/results-trees.md says how to make the file.
output: results-sst-vectors

treebanks:
  sst: {dataset: sst}
trees:
  - {treebank: sst, model: tree-lstm, dimensions: 100, init: {path: data/spacy-vectors.bin}, replicas: 5}
