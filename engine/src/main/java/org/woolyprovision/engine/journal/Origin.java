package org.woolyprovision.engine.journal;

import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.secret.Secrets;

/**
 * Where in a run a step was made.
 *
 * @param playNumber rises with each play of the run, as {@code taskNumber} does with each task
 * @param source without its text
 * @param forHost the host of the play, which is not the one that was changed if the task was delegated
 * @param once whether the task ran once for all hosts
 * @param puttingBack whether the run was taking back a step of its own
 */
public record Origin(
        int playNumber,
        String play,
        int taskNumber,
        String task,
        SourceRange source,
        String forHost,
        boolean once,
        boolean puttingBack) {

    public Origin {
        play = Secrets.mask(play);
        task = Secrets.mask(task);
    }

    /** For a step outside any playbook. */
    public static Origin of(String play, String task, String host) {
        return new Origin(0, play, 0, task, new SourceRange("", 1, 1, 0, ""), host, false, false);
    }

    void addTo(StoredJson json) {
        json.with("play_number", (long) playNumber)
                .with("play", play)
                .with("task_number", (long) taskNumber)
                .with("task", task)
                .with("file", source.file())
                .with("line", (long) source.line())
                .with("column", (long) source.column())
                .with("for_host", forHost)
                .with("once", once)
                .with("putting_back", puttingBack);
    }

    static Origin from(StoredJson json) {
        return new Origin(
                (int) json.number("play_number"),
                json.text("play"),
                (int) json.number("task_number"),
                json.text("task"),
                new SourceRange(json.text("file"), (int) json.number("line"), (int) json.number("column"), 0, ""),
                json.text("for_host"),
                json.flag("once"),
                json.flag("putting_back"));
    }
}
