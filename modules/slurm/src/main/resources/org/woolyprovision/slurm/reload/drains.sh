#!/bin/sh
# Keeps a reload from leaving nodes drained, or with Slurm's reason in place of an admin's.
# Usage: SCONTROL SINFO MEMO note [INVALID_NODE_THAT_THE_EDIT_MENDS...]
#        SCONTROL SINFO MEMO settle SECONDS [NODE_TO_WAIT_FOR...]
# The memo has a line NAME|STATE|REASON for each node as it was before. It outlasts a run that dies.
scontrol=$1
sinfo=$2
memo=$3
action=$4
shift 4
export LC_ALL=C
# Slurm does not drain an invalid node that is down or failing, but replaces its reason all the same.
by_gres='^[^|]*|[^|]*\(drain\|down\|fail\)[^|]*|gres/'
stopped='^[^|]*|\(down\|[^|]*fail\)'
unusable='^[^|]*|[^|]*\(down\|not_responding\|power\|reboot\|future\)'
unsettled='^[^|]*|[^|]*\(unknown\|invalid_reg\|not_responding\)'

# One line for each node, whatever its reason holds.
look() {
    nodes=$("$sinfo" --all --noheader --Node --Format="NodeList:|,StateComplete:|,Reason:$(printf '\037')") || exit 1
    nodes=$(printf '%s' "$nodes" | tr '\n\037' '\036\n' | sed "s/^$(printf '\036')//" | sort -u)
}

lines() { # TEXT GREP_ARGUMENT...
    text=$1
    shift
    printf '%s\n' "$text" | grep -a "$@"
}

names() { # TEXT PATTERN
    lines "$1" "$2" | cut -d '|' -f 1
}

# only TEXT NAMES: the lines of those nodes.
only() {
    [ -z "$2" ] || printf '%s\n' "$1" | sed 's/^/\x01/' | grep -aFf /dev/fd/3 3<<END | cut -c 2-
$(printf '%s\n' "$2" | sed 's/.*/\x01&|/')
END
}

remember() { # LINES
    if lines "$1" -q .; then
        [ -d "${memo%/*}" ] || mkdir -m 700 -- "${memo%/*}"
        lines "$1" . >"$memo.new" && sync -- "$memo.new" && mv -f -- "$memo.new" "$memo"
    else
        rm -f -- "$memo"
    fi
}

await_registration() { # NAMES
    deadline=$(($(date +%s) + seconds))
    hostlist=$(printf '%s' "$1" | tr '\n' ,)
    while [ -n "$1" ] && [ "$(date +%s)" -lt "$deadline" ]; do
        # A forged line in a comment can only lengthen this wait.
        shown=$("$scontrol" --all show nodes "$hostlist") && ! lines "$shown" -qE \
            '^   (State=[^ ]*(UNKNOWN|INVALID_REG|NOT_RESPONDING)|BootTime=.* SlurmdStartTime=None)' && break
        sleep 0.5
    done
}

before=$(cat -- "$memo" 2>/dev/null)
given() { printf '%s\n' "$@"; }

if [ "$action" = note ]; then
    look
    earlier=$(only "$(lines "$before" -v "$by_gres")" "$(names "$nodes" "$by_gres")")
    mended=$(only "$(lines "$nodes" "$by_gres" | grep -a invalid_reg | grep -av "$stopped")" "$(given "$@")" | sed 's/|.*/|idle|none/')
    # Of two lines for a node, the first counts.
    remember "$(given "$earlier" "$mended" "$nodes" | sort -s -u -t '|' -k 1,1)"
    exit
fi

seconds=$1
shift
skipped=$(only "$(lines "$before" "$unusable")" "$(given "$@")" | cut -d '|' -f 1)
[ -z "$skipped" ] || lines "$skipped" . | sed 's/^/skipped /'
await_registration "$(given "$@" | grep -vxF -e "$skipped")"

look
ours=$(only "$(lines "$before" -v "$by_gres")" "$(names "$(lines "$nodes" -v '^[^|]*|[^|]*invalid_reg')" "$by_gres")")
drained='^[^|]*|[^|]*\(drain\|fail\)'
still_down=$(only "$(lines "$ours" '^[^|]*|down')" "$(names "$nodes" '^[^|]*|down')")
lines "$(given "$(lines "$ours" "$drained")" "$still_down" | sort -u)" . | while IFS='|' read -r name _ reason; do
    # scontrol takes one pair of quotes off.
    "$scontrol" update "NodeName=$name" "Reason=\"$(printf '%s' "$reason" | tr '\036' '\n')\"" || exit 1
    echo "restored $name"
done || exit 1
resumed=$(only "$(lines "$nodes" -v '^[^|]*|[^|]*\(down\|fail\|reboot\)')" "$(lines "$ours" -v "$drained" | cut -d '|' -f 1)" |
    cut -d '|' -f 1)
if [ -n "$resumed" ]; then
    "$scontrol" update "NodeName=$(printf '%s' "$resumed" | tr '\n' ,)" State=RESUME || exit 1
    lines "$resumed" . | sed 's/^/resumed /'
    # A resumed node counts as not responding until the controller has heard from it again.
    await_registration "$resumed"
    look
fi
# A node that is invalid still, or has yet to register, is left for the run that mends it.
remember "$(only "$before" "$(names "$nodes" "$unsettled")")"
