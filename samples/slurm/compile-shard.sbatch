#!/usr/bin/env bash
# One task of a job array: compile-shard.sbatch SHARDS WORK ARGUMENTS-OF-COMPILE...
# `submit` starts it. A task that is killed can simply run again.
#SBATCH --job-name=shadetrim
#SBATCH --requeue
set -euo pipefail
shards=$1
work=$2
shift 2
exec "${SHADETRIM:-shadetrim}" compile "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  -o "$work/$SLURM_ARRAY_TASK_ID" -j "${SLURM_CPUS_ON_NODE:-1}"
