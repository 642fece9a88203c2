package org.woolyprovision.engine.journal;

import java.util.Locale;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** Where things lie in a host's state folder. */
public record StateFolder(HostPath path) {
    /** The version of the layout and of every document in it. */
    public static final int FORMAT = 1;

    public HostPath formatFile() {
        return path.resolve("format");
    }

    public HostPath owedFile() {
        return path.resolve("owed.json");
    }

    /** Another name for the latest entry about {@code changed}. */
    public HostPath lastWriteFile(HostPath changed) {
        return path.resolve("latest")
                .resolve(Content.of(changed.text()).sha256().substring(0, 32) + ".json");
    }

    /** Lists the staging folders of the run that holds the lock. */
    public HostPath stagingFile() {
        return path.resolve("staging");
    }

    public HostPath runs() {
        return path.resolve("runs");
    }

    /** Where the first version of a replaced file goes when its run is pruned. */
    public HostPath originalOf(HostPath replaced) {
        return path.resolve("originals" + replaced);
    }

    public HostPath run(String id) {
        return runs().resolve(id);
    }

    /** The path of an entry's files, less their endings. */
    public HostPath entryStem(String runId, int number) {
        return run(runId).resolve(String.format(Locale.ROOT, "%06d", number));
    }

    /** @throws TaskFailure unless {@code version}, which was read from {@code file}, is one this program knows */
    public static void requireKnownFormat(HostPath file, String version) {
        if (!version.matches("[1-9]\\d{0,8}")) {
            throw damaged(file, "it names no format version");
        }
        if (Integer.parseInt(version) > FORMAT) {
            throw new TaskFailure(file + " has format " + version + ", and this wooly-provision knows format " + FORMAT
                    + ". Use the newer version that wrote it. The file is left as it is.");
        }
    }

    public static TaskFailure damaged(HostPath file, String how) {
        return new TaskFailure(
                file + " is damaged: " + how + ". Mend it or move it aside, and run again. The file is left as it is.");
    }
}
