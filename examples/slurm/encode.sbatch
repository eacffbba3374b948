#!/usr/bin/env bash
# Usage: sbatch --dependency=afterany:ARRAY encode.sbatch PATTERN [OPTIONS OF wold encode...]
# Names the missing frames and fails if there are any; otherwise makes the video, if one is asked for.
#SBATCH --job-name=wold-encode
#SBATCH --requeue
#SBATCH --open-mode=append
exec "${WOLD:-wold}" encode "$@"
