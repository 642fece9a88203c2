#!/bin/sh
# Keeps a reload from leaving nodes drained, or with Slurm's reason in place of an admin's.
# Usage: SCONTROL SINFO MEMO note [INVALID_NODE_THAT_THE_EDIT_MENDS...]
#        SCONTROL SINFO MEMO settle SECONDS [NODE_TO_WAIT_FOR...]
# The memo has a line NAME|STATE|GRES|REASON for each node as it was before. It outlasts a run that dies.
# A GRES whose count a reload is known to have changed has ? for its count there.
scontrol=$1
sinfo=$2
memo=$3
action=$4
shift 4
export LC_ALL=C
# Slurm does not drain an invalid node that is down or failing, but replaces its reason all the same.
by_gres='^[^|]*|[^|]*\(drain\|down\|fail\)[^|]*|[^|]*|gres/'
unusable='^[^|]*|[^|]*\(down\|not_responding\|power\|reboot\|future\)'

# One line for each node, whatever its reason holds.
look() {
    nodes=$("$sinfo" --all --noheader --Node --Format="NodeList:|,StateComplete:|,Gres:|,Reason:$(printf '\037')") || exit 1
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

# merged NAMES_THAT_THE_EDIT_MENDS: the next memo, from the last one and the nodes as they are now.
# Weeks may lie between the two, so a drain passes for ours only if it is over a GRES whose count has changed.
merged() {
    { lines "$1" . | sed 's/^/mend|/'; lines "$before" . | sed 's/^/old|/'; lines "$nodes" . | sed 's/^/now|/'; } |
        awk -F '|' -v action="$action" '
        function count(list, totals,    items, parts, i, last, amount) {
            split("", totals)
            gsub(/\([^)]*\)/, "", list)
            for (i = split(list, items, ","); i > 0; i--) {
                last = split(items[i], parts, ":")
                amount = parts[last]
                if (amount == "?") totals[parts[1]] = "?"
                else if (amount ~ /^=/) totals[parts[1]] = totals[parts[1]] == "?" ? "?" : substr(amount, 2) + 0
                else if (amount !~ /^[0-9]+[KMGTP]?$/) totals[parts[1]] += 1
                else totals[parts[1]] += amount * 1024 ^ index("KMGTP", substr(amount, length(amount)))
            }
        }
        function marked(earlier, present,    was, is, name, list) {
            count(earlier, was)
            count(present, is)
            for (name in was) is[name] += 0
            for (name in is) list = list "," name ":" (was[name] == is[name] ? sprintf("%.0f", is[name]) : "?")
            return substr(list, 2)
        }
        { node = $2; reason = $0; sub(/^[^|]*[|][^|]*[|][^|]*[|][^|]*[|]/, "", reason) }
        $1 == "mend" { mended[node] = 1 }
        $1 == "old" { state[node] = $3; gres[node] = $4; why[node] = reason }
        $1 != "now" { next }
        {
            blamed = $3 ~ /drain|down|fail/ && match(reason, /^gres\/[A-Za-z0-9_.-]+/) ? substr(reason, 6, RLENGTH - 5) : ""
            # An invalid node may show the count that it reported (24.11). Its reason has the configured one.
            if (blamed != "" && $3 ~ /invalid_reg/ && match(reason, /< [0-9]+[)]/)) {
                $4 = blamed ":=" substr(reason, RSTART + 2, RLENGTH - 3) "," $4
            }
            known = (node in state) && why[node] !~ /^gres\//
            counts = marked(known ? gres[node] : $4, $4)
            earlier = node "|" state[node] "|" counts "|" why[node]
            held = known && (state[node] ~ /drain|fail/ || (state[node] ~ /^down/ && $3 ~ /^down/))
            unsettled = $3 ~ /unknown|invalid_reg|not_responding/
            if (action == "settle") {
                if (known && unsettled && (counts ~ /[?]/ || (held && blamed != ""))) print earlier
            } else if (blamed != "" && (held || index("," counts, "," blamed ":?"))) {
                print earlier
            } else if (blamed != "" && (node in mended) && $3 ~ /invalid_reg/ && $3 !~ /^down|fail/) {
                print node "|idle|" marked(blamed ":?," $4, $4) "|none"
            } else {
                print node "|" $3 "|" (unsettled ? counts : marked($4, $4)) "|" reason
            }
        }'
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
    memory=$(merged "$(given "$@")") && remember "$memory"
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
lines "$(given "$(lines "$ours" "$drained")" "$still_down" | sort -u)" . | while IFS='|' read -r name _ _ reason; do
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
# A node that the reload changed, and that is invalid still or has yet to register, is left for the run that mends it.
memory=$(merged "") && remember "$memory"
