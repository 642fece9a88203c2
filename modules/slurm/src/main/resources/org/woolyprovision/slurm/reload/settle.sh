#!/bin/sh
# Waits for nodes to register, then resumes those that only a failed GRES registration has left drained.
# Usage: SCONTROL SECONDS HOSTLIST [NODE_THAT_MAY_BE_RESUMED...]
scontrol=$1
seconds=$2
hostlist=$3
shift 3
export LC_ALL=C

await_registration() {
    deadline=$(($(date +%s) + seconds))
    # A forged line in a comment can only lengthen this wait.
    until nodes=$("$scontrol" --all show nodes "$1") && ! printf '%s\n' "$nodes" |
        grep -aqE '^   (State=[^ ]*(UNKNOWN|INVALID_REG|NOT_RESPONDING)|BootTime=.* SlurmdStartTime=None)'; do
        [ "$(date +%s)" -lt "$deadline" ] || break
        sleep 0.5
    done
}

await_registration "$hostlist"
printf '%s\n' "$nodes" | grep -aq '^   Reason=gres/' || exit 0
suspects=$(printf '%s\n' "$nodes" | grep -aE '^(NodeName=|   Reason=gres/)' | grep -a -B 1 '^   Reason=' | cut -d ' ' -f 1)
resumed=
for name; do
    printf '%s\n' "$suspects" | grep -aqxF "NodeName=$name" || continue
    # Asked for alone, a node's true fields come first.
    node=$("$scontrol" --all show nodes "$name") || exit 1
    case $(printf '%s\n' "$node" | grep -a -m 1 '^   State=') in
        *INVALID_REG* | *DOWN* | *REBOOT*) continue ;;
        *+DRAIN*) ;;
        *) continue ;;
    esac
    case $(printf '%s\n' "$node" | grep -a -m 1 '^   Reason=') in
        '   Reason=gres/'*) ;;
        *) continue ;;
    esac
    "$scontrol" update "NodeName=$name" State=RESUME || exit 1
    echo "resumed $name"
    resumed=${resumed:+$resumed,}$name
done
# A resumed node counts as not responding until the controller has heard from it again.
[ -z "$resumed" ] || await_registration "$resumed"
