# SGE and PBS: imispace run study.yaml --profile generic. Copy this folder to adapt it; see docs/clusters.md.
__use_yte__: true
__definitions__:
  - import os

executor: cluster-generic
jobscript: jobscript.sh
cluster-generic-cancel-cmd: qdel

# A job leaves its outcome in .snakemake/qsub. One that has left the queue without doing so was killed.
?if "SGE_ROOT" in os.environ:
  cluster-generic-submit-cmd: >-
    mkdir -p .snakemake/qsub && qsub -terse -cwd -V -S /bin/sh -j y -o .snakemake/qsub/
    -l h_rt=0:{resources.runtime}:0 -l h_vmem=$(( {resources.mem_mb} / {threads} + 1000 ))M
    $(test {threads} = 1 || echo -pe smp {threads}) $(test {resources.gpu} = 0 || echo -l gpu=1)
  cluster-generic-status-cmd: >-
    sh -c 'cd .snakemake/qsub; qstat -j "$0" >/dev/null 2>&1 && left=running || left=failed;
    ls >/dev/null; cat "$0.outcome" 2>/dev/null || echo $left'
?else:
  cluster-generic-submit-cmd: >-
    mkdir -p .snakemake/qsub && qsub -V -S /bin/sh -j oe -o .snakemake/qsub/
    -l walltime=$(( {resources.runtime} * 60 ))
    -l select=1:ncpus={threads}:mem={resources.mem_mb}mb$(test {resources.gpu} = 0 || echo :ngpus=1)
  cluster-generic-status-cmd: >-
    sh -c 'cd .snakemake/qsub; qstat "$0" >/dev/null 2>&1 && left=running || left=failed;
    ls >/dev/null; cat "$0.outcome" 2>/dev/null || echo $left'

jobs: 100
# Each retry asks for twice the memory and time.
retries: 2
keep-going: true
latency-wait: 60
default-resources: {gpu: 0}

# The most that any one job gets. A group of short jobs runs this many at a time.
cores: 4
set-threads: {factorise: 4}
group-components: {read: 20, cut: 20, score: 20, tables: 5}
