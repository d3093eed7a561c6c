#!/bin/sh
# Plays a tournament in shards with GNU parallel, a core for each, and merges them.
# Run it again to resume. CONNECTK names the program, if it is not on the PATH.
#
#   configs/cluster/parallel.sh configs/connect4.yaml 16 results/big
#   configs/cluster/parallel.sh configs/connect4.yaml 64 results/big -S one,two --workdir .
#
# Further arguments go to parallel. Other hosts must see the same files under the same paths.
set -eu

if [ $# -lt 3 ]; then
  echo "usage: $0 CONFIG SHARDS DIR [OPTIONS OF PARALLEL]" >&2
  exit 2
fi
config=$1 shards=$2 folder=$3 connectk=${CONNECTK:-connectk}
shift 3

quote() { printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"; }

# A mistake shows once and at the start: one that each shard would meet, or one that the merge
# would, such as another event's results.
"$connectk" tournament "$config" --shard "1/$shards" --out "$folder/shard-1-of-$shards" \
  --dry-run >/dev/null
"$connectk" tournament "$config" --out "$folder" --dry-run >/dev/null

# parallel gets whole commands as its input. In a command of its own, it would replace any {} or
# {.} that a path has. A shard that fails does not keep the others' games from being merged.
start="$(quote "$connectk") tournament $(quote "$config") --concurrency 1" out=$(quote "$folder")
status=0
for shard in $(seq "$shards"); do
  printf '%s\0' "$start --shard $shard/$shards --out $out/shard-$shard-of-$shards"
done | parallel --null "$@" >/dev/null || status=1
"$connectk" report "$folder"
exit "$status"
