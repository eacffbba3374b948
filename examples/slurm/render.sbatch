#!/usr/bin/env bash
# Usage: sbatch --array=0-(SHARDS-1) render.sbatch SHARDS INPUT [OPTIONS OF wold render...]
# Each task renders one shard. One that is requeued, or submitted again, skips its finished frames.
#SBATCH --job-name=wold-render
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
shards=${1:?the number of shards is missing}
shift
shard=${SLURM_ARRAY_TASK_ID:?this must be submitted with --array}

# Each shard has its own statistics: stats.json becomes stats.3.json.
arguments=()
while (($#)); do
    case $1 in
    --) break ;;
    --stats=*) set -- --stats "${1#*=}" "${@:2}" ;;
    --stats)
        if [[ $2 == - ]]; then arguments+=(--stats=-); else arguments+=("--stats=${2%.json}.$shard.json"); fi
        shift 2
        ;;
    *)
        arguments+=("$1")
        shift
        ;;
    esac
done

# With exec, Slurm's SIGTERM reaches wold, which finishes the files that it has begun.
exec "${WOLD:-wold}" render --shard "$shard/$shards" --resume "${arguments[@]}" "$@"
