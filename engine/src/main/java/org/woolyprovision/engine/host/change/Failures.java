package org.woolyprovision.engine.host.change;

import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.TaskFailure;

/** The wording of a change that cannot be made. */
public final class Failures {
    private Failures() {}

    public static TaskFailure cannot(Change.OfPath change, String why) {
        return new TaskFailure("cannot " + verb(change) + " " + change.path() + ": " + why);
    }

    static TaskFailure changedMeanwhile(Change.OfPath change) {
        return cannot(change, "something else changed it after it was read. It is left as it is; run again.");
    }

    /** For a request that the host refused. */
    public static TaskFailure of(Change.OfPath change, Reply reply) {
        return switch (reply.status()) {
            case Reply.CHANGED_MEANWHILE -> changedMeanwhile(change);
            case Reply.DAMAGED_IN_TRANSIT ->
                cannot(change, "what arrived is not what was planned; if its source is being edited, run again");
            default -> cannot(change, explain(reply));
        };
    }

    /** The host's words, and the remedy where they imply one. */
    public static String explain(Reply reply) {
        String said = reply.text().isBlank()
                ? "status " + reply.status()
                : reply.text().strip();
        String cause = reply.status() == Reply.NOT_RECORDED ? "the journal cannot be written: " + said : said;
        if (said.contains("No space left") || said.contains("quota exceeded")) {
            return cause + ". Free some space, and run again.";
        }
        if (said.contains("resource busy")) {
            return cause
                    + ". It is a mount point, which cannot be replaced safely; change the file mounted there, or set unsafe_writes.";
        }
        if (said.contains("not permitted")) {
            return cause + ". Check that it is not immutable (lsattr), and that the user may change it.";
        }
        return cause;
    }

    static String noun(FileState state) {
        return noun(state.kind());
    }

    public static String noun(FileState.Kind kind) {
        return switch (kind) {
            case ABSENT -> "nothing";
            case FILE -> "a file";
            case DIRECTORY -> "a folder";
            case LINK -> "a link";
            case OTHER -> "a device, socket or pipe";
        };
    }

    private static String verb(Change.OfPath change) {
        if (change instanceof Change.Write) {
            return "write";
        }
        if (change instanceof Change.MakeDirectory) {
            return "make the folder";
        }
        if (change instanceof Change.Restore) {
            return "restore";
        }
        if (change instanceof Change.MakeLink || change instanceof Change.MakeHardLink) {
            return "make the link";
        }
        return change instanceof Change.Remove ? "remove" : "set the attributes of";
    }
}
