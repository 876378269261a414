#!/usr/bin/env bash
# Joins the shards: merge.sbatch SHARDS WORK OUTPUT
#SBATCH --job-name=shadetrim-merge
set -euo pipefail
folders=()
for ((shard = 0; shard < $1; ++shard)); do
  folders+=("$2/$shard")
done
exec "${SHADETRIM:-shadetrim}" merge "${folders[@]}" -o "$3"
