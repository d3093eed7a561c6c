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

# A shard that fails does not keep the others' games from being merged.
status=0
seq "$shards" | parallel --quote "$@" "$connectk" tournament "$config" --concurrency 1 \
  --shard "{}/$shards" --out "$folder/shard-{}-of-$shards" >/dev/null || status=1
"$connectk" report "$folder"
exit "$status"
