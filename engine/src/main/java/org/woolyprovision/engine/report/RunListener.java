package org.woolyprovision.engine.report;

import java.util.List;

/** Hears of a run as it goes. {@link #hostFinished} comes from worker threads, the rest from one thread. */
public interface RunListener {
    RunListener SILENT = new RunListener() {};

    default void playStarted(String name, List<String> hosts) {}

    default void taskStarted(String name, List<String> hosts) {}

    default void hostFinished(String host) {}

    default void taskFinished(TaskReport task) {}

    /** What a long wait is for. It is in no report. */
    default void waiting(String progress) {}
}
