# Slurm: imispace run study.yaml --profile slurm. Copy this folder to adapt it; see docs/clusters.md.
executor: slurm
jobs: 100
# Each retry asks for twice the memory and time.
retries: 2
keep-going: true
latency-wait: 60
# As one line of shell, a job breaks on quotes in a path.
slurm-pass-command-as-script: true

# default-resources: {slurm_account: my-project, slurm_partition: short}

# The most that any one job gets. A group of short jobs runs this many at a time.
cores: 4
set-threads: {factorise: 4}
group-components: {read: 20, cut: 20, score: 20, tables: 5}
