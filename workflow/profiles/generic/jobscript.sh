#!/bin/sh
# properties = {properties}
cd "${{PBS_O_WORKDIR:-.}}" || exit 1
record=.snakemake/qsub/${{PBS_JOBID:-$JOB_ID}}
if ({exec_job}); then outcome=success; else outcome=failed; fi
echo $outcome > "$record.part" && mv "$record.part" "$record.outcome"
test $outcome = success
