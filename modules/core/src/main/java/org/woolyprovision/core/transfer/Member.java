package org.woolyprovision.core.transfer;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * One entry of an archive.
 *
 * @param listed its name as {@code list_files} reports it
 * @param mode empty where the archive has none, and the umask decides
 * @param mark what tells its content from another, as {@code take-back.sh} reads it
 * @param differences what tar found in the destination: "Contents", "Uid", "Gid" or "Symlink"
 */
record Member(
        String listed,
        Kind kind,
        Optional<Integer> mode,
        long size,
        Instant modified,
        String mark,
        Set<String> differences) {
    private static final int LONGEST_PATH = 4096;

    /** Below the destination, which is itself the empty path. */
    String path() {
        if (listed.length() > LONGEST_PATH) {
            throw new TaskFailure("the archive has a name of more than " + LONGEST_PATH
                    + " characters, which Linux cannot make. Nothing was unpacked; check where the archive came from.");
        }
        List<String> names = Stream.of(listed.split("/"))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
        if (names.contains("..")) {
            throw outside(listed);
        }
        if (listed.indexOf('\uFFFD') >= 0) {
            throw new TaskFailure(
                    "the archive's name " + listed + " is not UTF-8. Exclude it, or unpack with \"command\".");
        }
        return String.join("/", names);
    }

    static TaskFailure outside(String name) {
        return new TaskFailure("the archive would write outside \"dest\", by way of " + name
                + ". Nothing was unpacked; check where the archive came from.");
    }

    Member differing(String how) {
        return new Member(
                listed,
                kind,
                mode,
                size,
                modified,
                mark,
                Stream.concat(differences.stream(), Stream.of(how)).collect(Collectors.toSet()));
    }
}
