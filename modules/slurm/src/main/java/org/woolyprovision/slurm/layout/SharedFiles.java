package org.woolyprovision.slurm.layout;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** A network file system's client may show a file's old content for a while after another host has replaced it. */
public final class SharedFiles {
    private SharedFiles() {}

    /** {@code checksums} are by path. */
    public static Outcome await(Map<String, String> checksums, Duration limit, Result known) {
        List<String> words = new ArrayList<>(List.of(Long.toString(limit.toSeconds())));
        checksums.forEach((path, checksum) -> words.addAll(List.of(checksum, path)));
        Command wait = Command.script(SharedFiles.class, "await.sh", words.toArray(String[]::new))
                .within(limit.plusMinutes(1));
        return Outcome.of(new Change.RunCommand(
                        "wait for the new " + String.join(", ", checksums.keySet()), wait, Change.Effect.NONE))
                .reporting(known)
                .then(results -> results.get(0).succeeded()
                        ? known
                        : known.failing("A shared file was edited on another host, and after " + limit.toSeconds()
                                + " seconds this one does not see the edit: "
                                + results.get(0).explanation() + "\nCheck the mount, and apply again."));
    }
}
