#!/bin/sh
# Submits a tournament to Slurm as job arrays of shards, and a job that merges them once all have
# ended. Run it again to resume. CONNECTK names the program, if it is not on the PATH.
#
#   configs/cluster/slurm.sh configs/connect4.yaml 100 results/big --time 2:00:00 --cpus-per-task 4
#   configs/cluster/slurm.sh configs/connect4.yaml 100 results/big --array 7,20-29%4
#
# --array chooses among the shards, from 1, and after a % says how many may run at once. Further
# arguments go to sbatch, for every job. The nodes must see the same files under the same paths.
set -eu

refuse() {
  printf '%s\n' "$*" >&2
  exit 2
}

quote() { printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"; }

[ $# -ge 3 ] || refuse "usage: $0 CONFIG SHARDS DIR [OPTIONS OF SBATCH]"
config=$1 shards=$2 folder=$3 connectk=${CONNECTK:-connectk}
shift 3
case $shards in
  1000000) ;;
  '' | 0* | *[!0-9]* | ???????*) refuse "$0: SHARDS must be from 1 to 1000000, not '$shards'" ;;
esac
case $folder in
  *\\*) refuse "$0: Slurm cannot write its logs to a path with a backslash; choose another DIR" ;;
esac

# Takes --array out of the options, in each spelling that sbatch has for it.
chosen=${SBATCH_ARRAY_INX-} value_is_due=
unset SBATCH_ARRAY_INX
for word; do
  shift
  case $value_is_due$word in
    due:*) chosen=$word value_is_due= ;;
    -a | --ar | --arr | --arra | --array) value_is_due=due: ;;
    --ar=* | --arr=* | --arra=* | --array=*) chosen=${word#*=} ;;
    -a*) chosen=${word#-a} ;;
    *) set -- "$@" "$word" ;;
  esac
done
[ -z "$value_is_due" ] || refuse "$0: --array needs a value, such as 1-$shards%10"
throttle=${chosen#"${chosen%%\%*}"}
chosen=${chosen%%\%*}

# An array's indices must be below MaxArraySize, and a site may limit their number too.
most=$(scontrol show config | awk '
  $1 == "MaxArraySize" { size = $3 }
  match($0, /max_array_tasks=[0-9]+/) { tasks = substr($0, RSTART + 16, RLENGTH - 16) + 0 }
  END { most = size == "" ? 1000 : size - 1; print (tasks && tasks < most ? tasks : most) }')
[ "$most" -ge 1 ] || refuse "$0: this cluster allows no job arrays; see MaxArraySize in slurm.conf"

# A line for each array: what to add to an index to get its shard, and the indices.
arrays=$(printf '%s\n' "${chosen:-1-$shards}" | awk -F, -v shards="$shards" -v most="$most" '{
  for (part = 1; part <= NF; part++) {
    count = split($part, ends, /[-:]/)
    first = ends[1] + 0; last = ends[count > 1 ? 2 : 1] + 0; step = count > 2 ? ends[3] + 0 : 1
    if ($part !~ /^[0-9]+(-[0-9]+(:[0-9]+)?)?$/) exit 1
    if (first < 1 || first > last || last > shards || step < 1) exit 1
    for (shard = first; shard <= last; shard += step) wanted[shard] = 1
  }
  for (offset = 0; offset < shards; offset += most) {
    list = ""
    for (n = 1; n <= most && offset + n <= shards; n++) {
      if (!((offset + n) in wanted)) continue
      for (first = n; n < most && (offset + n + 1) in wanted;) n++
      list = list "," first (n > first ? "-" n : "")
    }
    if (list != "") print offset, substr(list, 2)
  }
}') || refuse "$0: --array must name shards from 1 to $shards, as in 1,5-9, not '$chosen'"

# A mistake shows here, and not after a wait in the queue: one that a task would meet, such as a
# format that cannot be split, or one that the merge would, such as another event's results.
first=$(echo "$arrays" | awk 'NR == 1 { print $1 + $2 }')
"$connectk" tournament "$config" --shard "$first/$shards" --out "$folder/shard-$first-of-$shards" \
  --dry-run
"$connectk" tournament "$config" --out "$folder" --dry-run >/dev/null
mkdir -p -- "$folder/slurm"
logs=$(printf '%s/slurm' "$folder" | sed 's/%/%%/g')

ids='' last=''
while read -r offset indices; do
  # A limit on tasks holds within one array, so with a limit each waits for the one before.
  after=${throttle:+${last:+--dependency=afterany:$last}}
  before=$offset+
  last=$(
    sbatch --parsable --export ALL --job-name connectk --open-mode append \
      --output "$logs/shard-${before#0+}%a.log" "$@" --array "$indices$throttle" ${after:+"$after"} <<JOB
#!/bin/sh
shard=\$((SLURM_ARRAY_TASK_ID + $offset))
exec $(quote "$connectk") tournament $(quote "$config") --concurrency "\${SLURM_CPUS_PER_TASK:-1}" \\
  --shard "\$shard/$shards" --out $(quote "$folder")"/shard-\$shard-of-$shards"
JOB
  ) || {
    [ -z "$ids" ] || echo "$0: the jobs$ids were submitted and go on; run this again after them" >&2
    exit 1
  }
  last=${last%%;*}
  ids="$ids $last"
done <<ARRAYS
$arrays
ARRAYS

merge=$(
  sbatch --parsable --export ALL --job-name connectk-report --output "$logs/report.log" "$@" \
    --dependency "afterany$(echo "$ids" | tr ' ' :)" <<JOB
#!/bin/sh
exec $(quote "$connectk") report $(quote "$folder")
JOB
)
case ${ids# } in
  *' '*) printf 'Jobs%s play the shards. ' "$ids" ;;
  *) printf 'Job%s plays the shards. ' "$ids" ;;
esac
printf 'Job %s then writes %s/report.html.\n' "${merge%%;*}" "$folder"
