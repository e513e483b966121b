#!/bin/bash
#SBATCH --requeue
#
# Spreads one card solve over Slurm: an array for each step, and then the merge. Each step is
# submitted when the one before it has ended, so the queue never holds more than SHARDS + 2 jobs.
#
#   bash table.sbatch SHARDS FOLDER cards TOTAL [rule flags] [--with ..] [--count-only]
#   bash table.sbatch 64 run cards 450 --deck 1-16x4
#
# The counts land in FOLDER/result.txt, and the table, unless it only counts, in FOLDER/table.wwt.
# Slurm runs a task again if its node fails or it is preempted. If one fails for good, no later
# step is submitted; FOLDER/logs tells why. Give the same command again: it submits only what is
# missing. SHARDS is the most tasks in a step, and must be below the cluster's MaxArraySize.
#
# sbatch takes the partition, account, time limit and memory from SBATCH_PARTITION and its kin. Set
# CPUS for the cores of each task, MEMORY for whowins's own --memory, and WHOWINS if the program is
# not on the PATH.
#
# The script submits itself, with --task, --next or --merge. Those jobs get all that they need from
# their arguments and FOLDER/logs/settings, because under SBATCH_EXPORT=NONE no variable of ours
# would reach them.
set -euo pipefail

refuse() {
    echo "table.sbatch: $1" >&2
    exit 2
}

run_task() {
    local whowins=$1 folder=$2 step=$3 shards=$4
    shift 4
    # Naming the whole array keeps a task's shard the same when it is submitted again alone.
    exec "$whowins" cluster work "$folder" --step "$step" --shard "slurm:1-$shards" "$@"
}

run_merge() {
    local whowins=$1 folder=$2
    shift 2
    "$whowins" cluster merge "$folder" "$@" >"$folder/logs/result.txt"
    mv "$folder/logs/result.txt" "$folder/result.txt"
}

# Submits the first step that is missing, and a job that comes back here once that step is done.
submit_next() {
    local folder=$1
    # shellcheck source=/dev/null
    source "$folder/logs/settings"
    # In the name of a log, Slurm expands what follows a %.
    local logs=${folder//%/%%}/logs
    local todo step shards tasks job
    todo=$("$whowins" cluster todo "$folder" --shards "$most_shards")
    if [ -z "$todo" ]; then
        job=$("${sbatch[@]}" --cpus-per-task="$cpus" --output="$logs/merge.log" \
            "$0" --merge "$whowins" "$folder" "${output[@]}" "${limits[@]}")
        echo "Submitted the merge as job $job"
        return
    fi
    read -r step shards tasks <<<"$todo"
    job=$("${sbatch[@]}" --cpus-per-task="$cpus" --array="$tasks" --output="$logs/step-$step-%a.log" \
        "$0" --task "$whowins" "$folder" "$step" "$shards" "${limits[@]}")
    "${sbatch[@]}" --dependency="afterok:${job%%;*}" --kill-on-invalid-dep=yes \
        --output="$logs/submit.log" "$0" --next "$folder" >/dev/null
    echo "Submitted step $step as job $job"
}

submit() {
    [ $# -ge 4 ] || refuse "usage: bash table.sbatch SHARDS FOLDER cards TOTAL ARGUMENTS..."
    local most_shards=$1 folder=$2
    shift 2
    [[ $most_shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS must be a number, such as 64"
    local whowins
    whowins=$(type -P "${WHOWINS:-whowins}") || refuse "whowins is not on the PATH; set WHOWINS"
    whowins=$(realpath --no-symlinks "$whowins")
    folder=$(realpath --canonicalize-missing -- "$folder")
    # In the name of a log, Slurm expands nothing after a backslash.
    [[ $folder != *\\* ]] || refuse "Slurm cannot keep logs in a folder with a backslash in its path"

    local output=(--output "$folder/table.wwt") argument
    for argument in "$@"; do
        case ${argument%%=*} in
        --count-only) output=() ;;
        --threads | --memory) refuse "leave out ${argument%%=*}; set CPUS or MEMORY for the tasks" ;;
        esac
    done
    local cpus=${CPUS:-1}
    local limits=(--threads "$cpus" ${MEMORY:+--memory "$MEMORY"})

    # This refuses a folder that holds another solve, so a result there is always of this one.
    "$whowins" cluster plan "$folder" "$@"
    mkdir -p "$folder/logs"
    local name queued
    name=whowins-table-$(cksum <<<"$folder" | cut -d ' ' -f 1)
    queued=$(squeue --noheader --name="$name" --user="$(id -un)")
    [ -z "$queued" ] || refuse "jobs for this folder are still queued; wait, or scancel --name=$name"
    local todo
    todo=$("$whowins" cluster todo "$folder" --shards "$most_shards")
    if [ -z "$todo" ] && [ -e "$folder/result.txt" ] && [ -e "${output[1]:-$folder}" ]; then
        echo "Nothing is missing; the result is in $folder/result.txt"
        return
    fi
    rm -f "$folder/result.txt"

    local sbatch=("$(type -P sbatch)" --parsable --job-name="$name" --open-mode=append)
    # It would make an array of every job.
    unset SBATCH_ARRAY_INX
    declare -p whowins sbatch most_shards cpus limits output "${!SBATCH_@}" >"$folder/logs/settings"
    submit_next "$folder"
    echo "The result will be in $folder/result.txt"
}

case ${1:-} in
--task) run_task "${@:2}" ;;
--next) submit_next "$2" ;;
--merge) run_merge "${@:2}" ;;
*) submit "$@" ;;
esac
