#!/bin/sh
# Submits a tournament to Slurm as a job array of shards, and a job that merges them once all have
# ended. Run it again to resume. CONNECTK names the program, if it is not on the PATH.
#
#   configs/cluster/slurm.sh configs/connect4.yaml 100 results/big --time 2:00:00 --cpus-per-task 4
#
# Further arguments go to sbatch. The nodes must see the same files under the same paths.
set -eu

if [ $# -lt 3 ]; then
  echo "usage: $0 CONFIG SHARDS DIR [OPTIONS OF SBATCH]" >&2
  exit 2
fi
export CONNECTK="${CONNECTK:-connectk}" CONFIG="$1" SHARDS="$2" FOLDER="$3"
shift 3

# A mistake in the config shows here, and not after a wait in the queue.
"$CONNECTK" tournament "$CONFIG" --out "$FOLDER" --dry-run
mkdir -p "$FOLDER/slurm"

array=$(
  sbatch --parsable --export ALL --job-name connectk --array "1-$SHARDS" \
    --output "$FOLDER/slurm/shard-%a.log" "$@" <<'JOB'
#!/bin/sh
exec "$CONNECTK" tournament "$CONFIG" --concurrency "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" --out "$FOLDER/shard-$SLURM_ARRAY_TASK_ID-of-$SHARDS"
JOB
)
merge=$(
  sbatch --parsable --export ALL --job-name connectk-report --dependency "afterany:${array%%;*}" \
    --output "$FOLDER/slurm/report.log" "$@" <<'JOB'
#!/bin/sh
exec "$CONNECTK" report "$FOLDER"
JOB
)
echo "Job ${array%%;*} plays the shards. Job ${merge%%;*} then writes $FOLDER/report.html."
