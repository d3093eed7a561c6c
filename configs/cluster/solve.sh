#!/bin/sh
# Spreads one solve over jobs of GNU parallel or Slurm, in rounds: list the open sub-positions, solve
# a share in each job, and merge the journals. Run it again to resume.
#
#   configs/cluster/solve.sh parallel 8x6 4 16 results/8x6 -S one,two --workdir .
#   WEAK=1 configs/cluster/solve.sh slurm 9x6 4 100 results/9x6 --time 8:00:00 --cpus-per-task 4
#
# Further arguments go to parallel or sbatch. All hosts must see the same files under the same paths.
# WEAK=1 asks only for the outcome, PLIES says how far down to split (4), POSITION what to solve
# (start), and MEMORY what each job may use (2G). CONNECTK names the program, if it is not on the PATH.
set -eu

refuse() {
  printf '%s\n' "$*" >&2
  exit 2
}

quote() { printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"; }

[ $# -ge 5 ] || refuse "usage: $0 parallel|slurm BOARD K JOBS DIR [OPTIONS OF PARALLEL OR SBATCH]"
runner=$1 board=$2 k=$3 jobs=$4 folder=$5 connectk=${CONNECTK:-connectk}
position=${POSITION:-start} weak=${WEAK:+--weak}
shift 5
case $runner in
  parallel | slurm) ;;
  *) refuse "$0: the first argument must be parallel or slurm, not '$runner'" ;;
esac
case $jobs in
  '' | 0* | *[!0-9]* | ?????*) refuse "$0: JOBS must be from 1 to 9999, not '$jobs'" ;;
esac
case $folder in
  -*) folder=./$folder ;;
esac

# A job's command, given its quoted folder.
solve="$(quote "$connectk") solve --board $(quote "$board") -k $(quote "$k") $weak --no-book --json"
solve="$solve --memory $(quote "${MEMORY:-2G}") --threads \"\${SLURM_CPUS_PER_TASK:-1}\""
job() { printf '%s --journal %s --file %s >>%s' "$solve" "$1" "$1/open.txt" "$1/solved.jsonl"; }

merge_jobs() {
  set --
  for journal in "$folder"/job-*/solve.journal; do
    [ ! -s "$journal" ] || set -- "$@" "${journal%/*}"
  done
  [ $# -eq 0 ] || "$connectk" journal merge "$folder" "$@" >/dev/null
}

listed=
while :; do
  merge_jobs
  before=$listed
  listed=$("$connectk" journal open "$folder" "$position" --board "$board" -k "$k" \
    --plies "${PLIES:-4}" ${weak:+"$weak"})
  [ -n "$listed" ] || break
  [ "$listed" != "$before" ] || refuse "$0: the jobs proved nothing; do they see $folder?"
  open=$(echo "$listed" | wc -l)
  shares=$((open < jobs ? open : jobs))
  echo "$open open positions, in $shares jobs" >&2

  # Neighbours go to the same job, where their proofs serve each other.
  for share in $(seq "$shares"); do
    mkdir -p "$folder/job-$share"
    echo "$listed" | sed -n "$(((share - 1) * open / shares + 1)),$((share * open / shares))p" \
      >"$folder/job-$share/open.txt"
  done
  if [ "$runner" = parallel ]; then
    for share in $(seq "$shares"); do
      printf '%s\0' "$(job "$(quote "$folder/job-$share")")"
    done | parallel --null "$@"
  else
    logs=$(printf '%s' "$folder" | sed 's/%/%%/g')
    printf '#!/bin/sh\nexec %s\n' "$(job "$(quote "$folder")/job-\$SLURM_ARRAY_TASK_ID")" |
      sbatch --wait --quiet --export ALL --job-name connectk --open-mode append \
        --output "$logs/job-%a/slurm.log" "$@" --array "1-$shares"
  fi || {
    echo "$0: a job failed; its work is kept, and the same command goes on" >&2
    exit 1
  }
done
exec "$connectk" solve "$position" --board "$board" -k "$k" --journal "$folder" ${weak:+"$weak"}
