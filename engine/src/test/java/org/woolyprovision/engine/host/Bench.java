package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;

/** A temporary tree, and runs against it through a chosen shell. */
final class Bench implements AutoCloseable {
    final Path root;
    final Path state;

    private final String shell;
    private final boolean readAhead;
    private final List<Hosts> runs = new ArrayList<>();
    private final List<PlainConnection> connections = new CopyOnWriteArrayList<>();

    Bench(Path temporary, String shell, boolean readAhead) throws IOException {
        this.root = Files.createDirectory(temporary.toRealPath().resolve("root"));
        this.state = root.resolveSibling("state");
        this.shell = shell;
        this.readAhead = readAhead;
    }

    static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    /** Runs are named run-1, run-2 and so on, and have the hosts "a" and "b". */
    Hosts run(boolean dryRun) {
        RunInfo info = new RunInfo("run-" + (runs.size() + 1), Instant.now(), "site.yml", List.of("a", "b"));
        runs.add(new Hosts(info, dryRun, readAhead));
        return runs.get(runs.size() - 1);
    }

    HostSession session(Hosts hosts, String name) {
        return hosts.session(name, "local", this::connect, Optional.empty(), Optional.of(state.toString()));
    }

    PlainConnection connect() {
        PlainConnection connection = new PlainConnection(shell, root);
        connections.add(connection);
        return connection;
    }

    HostSession real() {
        return session(run(false), "a");
    }

    HostSession dry() {
        return session(run(true), "a");
    }

    /** Drops every connection without a word, as a network does. */
    void cut() {
        connections.forEach(PlainConnection::close);
    }

    HostPath path(String relative) {
        return new HostPath(root + "/" + relative);
    }

    Path file(String relative, String text) throws IOException {
        Path file = root.resolve(relative);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Change.WriteFile write(String relative, String text) {
        return new Change.WriteFile(path(relative), Content.of(text), Attributes.KEEP);
    }

    static Attributes mode(String octal) {
        return new Attributes(Optional.of(FileMode.parse(octal)), Optional.empty(), Optional.empty());
    }

    static Change.RunCommand command(String script, Change.Effect effect) {
        return new Change.RunCommand("run a script", Command.shell(script, List.of()), effect);
    }

    static Performed attempt(HostSession session, boolean forReal, Change... changes) {
        return session.perform(Origin.of("the play", "the task", "a"), List.of(changes), Visibility.FULL, forReal);
    }

    static List<ChangeReport> apply(HostSession session, Change... changes) {
        return succeeded(attempt(session, true, changes)).changes();
    }

    static List<ChangeReport> plan(HostSession session, Change... changes) {
        return succeeded(attempt(session, false, changes)).changes();
    }

    static CommandResult execute(HostSession session, Command command) {
        return succeeded(attempt(session, true, new Change.RunCommand("look", command, Change.Effect.NONE)))
                .commands()
                .get(0);
    }

    static String failure(Performed performed) {
        assertThat(performed.failure()).containsInstanceOf(TaskFailure.class);
        return performed.failure().orElseThrow().getMessage();
    }

    private static Performed succeeded(Performed performed) {
        assertThat(performed.failure()).isEmpty();
        return performed;
    }

    RecordedRun journal(String id) {
        return RecordedRun.read(dry().view(), new StateFolder(new HostPath(state.toString())), id)
                .orElseThrow();
    }

    @Override
    public void close() {
        runs.forEach(Hosts::close);
    }
}
