# shellcheck shell=sh
# Reads, downloads and unpacks. A line after this text calls one of the functions. The source is TRANSFER_URL,
# TRANSFER_PATH, or else the input. A URL's settings, with its password, reach curl or wget through no argument.
# shellcheck disable=SC2153 # The modules set them.
export LC_ALL=C
unset TAR_OPTIONS UNZIP UNZIPOPT

need() {
    command -v "$1" >/dev/null && return
    echo "the host has no $1; install it" >&2
    exit 2
}

# Both programs print the server's headers as errors.
download() {
    if command -v curl >/dev/null; then
        printf '%s\n' "$TRANSFER_CURL" | curl -q -K -
    elif [ -z "$TRANSFER_WGET" ]; then
        need curl
    elif command -v wget >/dev/null; then
        # wget takes settings only from a regular file, which here has no name by the time that it holds them.
        (
            settings=$(mktemp) && exec 5>"$settings" && rm -f -- "$settings" || exit
            printf '%s\n' "$TRANSFER_WGET" >&5
            printf '%s\n' "$TRANSFER_URL" | wget --config=/dev/fd/5 -q -S -O - -i -
        )
    else
        need 'curl or wget'
    fi
}

emit() {
    if [ -n "$TRANSFER_URL" ]; then (download); else cat -- "${TRANSFER_PATH:--}"; fi && return
    echo "unread: exit code $?" >&2
    return 1
}

# first_bytes COUNT
first_bytes() {
    emit | head -c "$1" | base64 -w 0
}

# last_bytes COUNT
last_bytes() {
    if [ -n "$TRANSFER_PATH" ]; then tail -c "$1" -- "$TRANSFER_PATH"; else emit | tail -c "$1"; fi | base64 -w 0
}

digest() {
    emit | sha256sum
}

# enter FOLDER: makes a private folder and works inside it, where nobody else can swap a name. It goes on a failure.
enter() {
    folder=$1
    discard "$folder" && mkdir -m 700 -- "$folder" && cd -P -- "$folder" || exit
    # shellcheck disable=SC3067 # Every sh on Linux has -O.
    if [ "$PWD" != "$folder" ] || [ ! -O . ]; then
        echo "the folder $folder belongs to another user" >&2
        exit 1
    fi
    trap '[ $? -eq 0 ] || { cd / && discard "$folder"; }' EXIT
}

discard() {
    rm -rf --one-file-system -- "$1" 2>/dev/null || { chmod -R u+rwX -- "$1" && rm -rf --one-file-system -- "$1"; }
}

# save FOLDER ALGORITHM SUM: prints the download's checksums by SHA-1, MD5 and ALGORITHM. Exits with 3 on a wrong one.
save() {
    enter "$1"
    emit >download || exit
    sha1sum <download
    md5sum <download 2>/dev/null || echo
    [ -n "$2" ] || return 0
    sum=$("$2sum" <download) || exit
    echo "$sum"
    [ "$sum" = "$3  -" ] || exit 3
}

# finish FOLDER FORMAT PATH
finish() {
    discard "$1" && stat -c "$2" -- "$3"
}

# survey_tar DESTINATION COMPRESSOR OPTION...: lists the members, each followed by how the destination differs from it.
survey_tar() {
    need tar
    [ -z "$2" ] || need "$2"
    destination=$1 compressor=$2
    shift 2
    if [ -d "$destination" ]; then set -- --diff -C "$destination" "$@"; else set -- --list "$@"; fi
    emit | {
        tar -vv --full-time --utc --quoting-style=c --show-transformed-names ${compressor:+-I "$compressor"} -f - "$@"
        status=$?
        cat >/dev/null
        exit "$status"
    }
}

# unpack_tar FOLDER COMPRESSOR OPTION...
unpack_tar() {
    enter "$1"
    compressor=$2
    shift 2
    mkdir tree || exit
    { emit || : >unread; } | {
        tar -x -C tree ${compressor:+-I "$compressor"} -f - "$@" && cat >/dev/null
    } && [ ! -e unread ]
}

# unpack_zip FOLDER OPTION NAME...
unpack_zip() {
    need unzip
    enter "$1"
    option=$2
    shift 2
    if [ -n "$TRANSFER_PATH" ]; then ln -s -- "$TRANSFER_PATH" archive.zip; else emit >archive.zip; fi || exit
    LC_ALL=C.UTF-8 unzip -qq -o ${option:+"$option"} -d tree archive.zip "$@" </dev/null >&2
}

# expect KIND PATH...: a server may send another archive than was planned, and some builds of unzip recode names.
expect() {
    kind=$1
    shift
    for path; do
        if [ -L "$path" ]; then found=LINK; elif [ -d "$path" ]; then found=DIRECTORY; else found=FILE; fi
        [ "$found" = "$kind" ] && { [ -e "$path" ] || [ -L "$path" ]; } && continue
        echo "${path#tree/} did not come out as the archive listed it; run again, or exclude it" >&2
        exit 1
    done
}

# give OWNERSHIP MODE PATH...: either may be empty. The mode comes last, since chown clears set-id bits.
give() {
    ownership=$1 mode=$2
    shift 2
    [ -z "$ownership" ] || chown -h -- "$ownership" "$@" || exit
    [ -z "$mode" ] || chmod -- "$mode" "$@" || exit
}

# move UNPACKED TARGET. On a shared file system another host may get there first.
move() {
    if [ -e "$2" ] || [ -L "$2" ]; then
        return 0
    elif [ -d "$1" ] && [ ! -L "$1" ] && [ ! -w "$1" ]; then
        chmod u+w -- "$1" && mv -T -- "$1" "$2" && chmod u-w -- "$2" || exit
    else
        mv -T -- "$1" "$2" || exit
    fi
}

# place FOLDER: makes the calls of "move" that are its input.
place() {
    folder=$1
    trap '[ $? -eq 0 ] || { cd / && discard "$folder"; }' EXIT
    # shellcheck disable=SC3067 # Every sh on Linux has -O.
    cd -P -- "$1" && [ -O . ] && eval "$(cat)" && sync -f .
}
