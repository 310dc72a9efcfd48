# In this folder: `imispace check study.yaml` shows how the files are read, and `imispace run` runs the study.
# The files in sample/ are small and model-written. Replace the paths with your own.
output: results

corpora:
  # A file, folder, glob or archive. Each line is a paragraph.
  text: {path: sample/news.txt, min_count: 2}  # 5 suits a real corpus
  # Optional. Columns: headword, definition. {dataset: wordnet-ja} is an open one.
  dictionary: {path: sample/dictionary.tsv, format: dictionary}

spaces:
  # The space to use if you want just one. It blends several views of all the corpora above.
  - {name: general, preset: general}
  # A grid, for comparison: every combination is built.
  - corpus: text
    matrix: [co, sw5]
    weighting: ppmi
    compression: svd
    dimensions: 100
    exponent: 0.5

benchmarks:
  # Columns: cue, associate, relation. {dataset: jwsan} is an open one.
  sample:
    path: sample/pairs.csv
    model_labelled: true  # remove this line if people made your pairs

# To train a tree model on labelled sentences (columns: text, label), remove the # from these lines.
# treebanks:
#   reviews: {path: sample/reviews.csv}
# trees:
#   - {treebank: reviews, model: mixture}
