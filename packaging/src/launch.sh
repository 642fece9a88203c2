# shellcheck shell=sh
# How Java is started, from a checkout and from a package alike.

# Options for the certificates that Java trusts.
trust=

# Java takes the encoding of file names and arguments from the locale, and from nowhere else.
use_utf8() {
    if [ "$(locale charmap 2>&1)" != UTF-8 ]; then
        export LC_ALL=C.UTF-8
    fi
}

archive_is_current() {
    [ -f "$archive" ] || return 1
    for file in "$jar" "${jar%/*}"/lib/*.jar; do
        # shellcheck disable=SC3013 # Every sh on Linux has -nt.
        [ ! "$file" -nt "$archive" ] || return 1
    done
}

# An empty archive stands for one that could not be made, so that no later start tries again.
make_archive() {
    work=${jar%/*}/archiving
    rm -rf "$work" && mkdir -p "$work/site" || return
    if "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:off "-XX:DumpLoadedClassList=$work/classes" \
        -cp "$jar" org.woolyprovision.cli.Training "$work/site" &&
        "$java" -Xshare:dump "-XX:SharedClassListFile=$work/classes" "-XX:SharedArchiveFile=$work/archive" -cp "$jar"; then
        mv -f "$work/archive" "$archive"
    else
        rm -f "$archive" && : >"$archive"
    fi
    rm -rf "$work"
    # A jar may be dated later than this machine's clock.
    for file in "$jar" "${jar%/*}"/lib/*.jar; do
        # shellcheck disable=SC3013
        [ ! "$file" -nt "$archive" ] || touch -r "$file" "$archive"
    done
}

# launch JAVA JAR BUILD LAUNCHER ARGUMENT...
# Classes come from an archive several times as fast as from their jars. It fits one BUILD in one place, and lies
# beside the jar, since whoever can write it chooses what runs. A timer starts the program by the LAUNCHER's path.
launch() {
    java=$1 jar=$2 launcher=$4
    place=$(printf %s "$jar" | cksum)
    archive=${jar%/*}/classes-$3-${place%% *}.jsa
    shift 4
    use_utf8
    if ! archive_is_current && [ -w "${jar%/*}" ]; then
        (flock -n 9 && make_archive) </dev/null >/dev/null 2>&1 9>>"${jar%/*}/launcher.lock" || true
    fi
    classes=-Xshare:auto
    if archive_is_current && [ -s "$archive" ]; then
        classes=-XX:SharedArchiveFile=$archive
    fi

    # The optimising compiler costs a run of seconds more than it saves. But an apply may upload an image of many gigabytes,
    # so there it gets the ciphers and checksums: a limit of one node makes it give up on all else, and early.
    compilers=-XX:TieredStopAtLevel=1
    case " $* " in *" apply "*)
        compilers="-XX:Tier4InvocationThreshold=1500 -XX:Tier4MinInvocationThreshold=300 -XX:Tier4CompileThreshold=3000
            -XX:CompileCommand=quiet -XX:CompileCommand=MaxNodeLimit,*::*,1
            -XX:CompileCommand=MaxNodeLimit,com.sun.crypto.*::*,80000 -XX:CompileCommand=MaxNodeLimit,sun.security.*::*,80000"
        ;;
    esac
    set -f
    # The heap starts small, and not as a share of a head node's memory. The virtual machine's own messages would otherwise
    # go to standard output.
    # shellcheck disable=SC2086 # The options are words.
    exec "$java" $compilers -XX:+UseSerialGC -Xms160m -Xmn80m -XX:-UsePerfData "$classes" \
        -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr -Xlog:cds*=off:stderr -Dfile.encoding=UTF-8 \
        "-Dwooly-provision.launcher=$launcher" $trust ${WOOLY_PROVISION_JAVA_OPTIONS:-} -jar "$jar" "$@"
}
