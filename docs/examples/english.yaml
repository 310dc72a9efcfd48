# The first paper's design on English, from files as their authors published them.
# docs/data.md says where they come from. Put them in data/, then: imispace run docs/examples/english.yaml
output: results-english

corpora:
  wiki: {path: data/english-text/enwiki-sample.txt.gz, tokenizer: english, min_count: 20}
  reviews: {path: data/english-text/movie-reviews.txt.gz, tokenizer: english, min_count: 5}

spaces:
  - {corpus: [wiki, reviews], matrix: [tf, sw1, sw5, sw9], compression: none}
  - {corpus: reviews, matrix: co, compression: none}
  - {corpus: wiki, matrix: [tf, sw5], compression: [svd, ri], dimensions: 200}
  - {corpus: wiki, matrix: sw5, weighting: ppmi, compression: svd, dimensions: 200, exponent: 0.5}

benchmarks:
  wax:                                   # one row for each rater
    path: data/wax/wax_human_labelled_all_workers.csv
    columns: {associate: association, rater: WorkerId}
  evalution:                             # no header
    path: data/evalution/RELATIONS.txt
    columns: {cue: 1, relation: 2, associate: 3}
