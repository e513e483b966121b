#!/bin/bash
#SBATCH --job-name=whowins
#SBATCH --requeue
#
# Spreads one `whowins verify wythoff` run over a Slurm array, then merges its reports.
#
#   bash verify.sbatch SHARDS FOLDER ARGUMENTS...
#   bash verify.sbatch 64 reports --pairs 1e15 --claim 'a == floor(k*phi)'
#
# The verdict lands in FOLDER/verdict.txt. If tasks fail or run out of time, give the same command
# again: finished shards end at once, and the others resume. TASKS=3,5 submits only those tasks.
# sbatch takes the partition, account and time limit from SBATCH_PARTITION and its kin. Set CPUS
# for the cores of each task, and WHOWINS if the program is not on the PATH.
set -euo pipefail

whowins=${WHOWINS:-whowins}
shards=${1:?usage: bash verify.sbatch SHARDS FOLDER ARGUMENTS...}
folder=${2:?name a folder for the reports}
shift 2

if [ -n "${WHOWINS_IS_TASK:-}" ]; then
    # Naming the whole array keeps a task's shard the same when it is submitted again alone.
    # With exec, the SIGTERM of a time limit reaches whowins, which then saves its report.
    exec "$whowins" verify wythoff "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
        --shard "slurm:1-$shards" --report "$folder/shard-$SLURM_ARRAY_TASK_ID.json"
fi

mkdir -p "$folder"
array=$(WHOWINS_IS_TASK=1 sbatch --parsable --array="${TASKS:-1-$shards}" --cpus-per-task="${CPUS:-1}" \
    --output="$folder/shard-%a.log" "$0" "$shards" "$folder" "$@")
# afterany, not afterok: a shard that finds a counterexample exits with 1, and the merge reports it.
merge=$(sbatch --parsable --job-name=whowins-merge --dependency="afterany:${array%%;*}" \
    --output="$folder/verdict.txt" --wrap="$(printf '%q verify merge %q' "$whowins" "$folder")/shard-*.json")
echo "Submitted array $array and merge $merge; the verdict will be in $folder/verdict.txt"
