# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# Taking times, and judging their ratios.

declare -A samples=()
targets=()

# timed NAME COMMAND...: adds its wall time in seconds to the samples of that name.
timed() {
    local name=$1 start=${EPOCHREALTIME/[.,]/}
    shift
    "$@" >"$work/output" 2>&1 || fail "$name failed." "The end of its output:"$'\n'"$(tail -n 20 "$work/output")"
    samples[$name]+=" $(((${EPOCHREALTIME/[.,]/} - start) / 1000))e-3"
    end_connections
    printf '%s: %s s\n' "$name" "$(calculate "${samples[$name]##* }")" >&2
}

calculate() { # EXPRESSION: to three digits, or as a whole number
    LC_ALL=C awk "BEGIN { value = $1; printf value >= 100 ? \"%.0f\" : \"%.3g\", value }"
}

median() { # NAME
    # shellcheck disable=SC2086 # the samples are words
    calculate "$(printf '%s\n' ${samples[$1]} | LC_ALL=C sort -g |
        LC_ALL=C awk '{ sorted[NR] = $1 } END { print (sorted[int((NR + 1) / 2)] + sorted[int(NR / 2) + 1]) / 2 }')"
}

ratio() { # NAME OTHER_NAME
    calculate "$(median "$1") / $(median "$2")"
}

row() {
    printf '| %s ' "$@"
    echo '|'
}

heading() { # CELL...
    echo
    row "$@"
    row "${@/*/---}"
}

# target WORK MEASURED at-least|at-most LIMIT
target() {
    local verdict=missed comparison='>='
    [[ $3 == at-least ]] || comparison='<='
    [[ $(calculate "($2 $comparison $4)") == 0 ]] || verdict=met
    targets+=("$(row "$1" "${3/-/ } $4" "$2" "$verdict")")
}

print_targets() {
    heading Work Target Measured Result
    printf '%s\n' "${targets[@]}"
}

describe_machine() {
    local packages=("$mitogen_layer"/usr/lib/python3/dist-packages/mitogen-*-info)
    packages=("${packages[0]##*/mitogen-}")
    printf '%s. ' "$(nproc) cores of $(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1)" \
        "$(java -fullversion 2>&1)" "$(ssh -V 2>&1 | cut -d ' ' -f 1)" \
        "$("$checkout/scripts/ansible" playbook --version | sed -n '1s/.*\[core \(.*\)\]/ansible-core \1/p')" \
        "Mitogen ${packages[0]%.*-info}"
    echo "Seconds, the median of $runs runs of ${playbook##*/}."
}
