package org.woolyprovision.core.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.testing.Applied;
import org.woolyprovision.engine.testing.HostRun;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

/** A folder {@code root} to work in, sources beside it, and this machine as the host. */
final class Bench implements AutoCloseable {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();

    final Path root;
    final Path sources;
    private final LocalHost host = new LocalHost();

    Bench(Path folder) throws IOException {
        root = Files.createDirectory(folder.toRealPath().resolve("root"));
        sources = Files.createDirectory(folder.toRealPath().resolve("sources"));
    }

    private WrittenTask task(String module, String arguments) {
        return WrittenTask.of(
                REGISTRY, module, arguments.replace("ROOT", root.toString()).replace("SOURCES", sources.toString()));
    }

    void contract(String module, String arguments) {
        ModuleContract.check(root, task(module, arguments), Variables.NONE);
    }

    Applied apply(String module, String arguments) {
        return host.apply(task(module, arguments), Variables.NONE);
    }

    String failure(String module, String arguments) {
        try {
            Result result = apply(module, arguments).result();
            assertThat(result.verdict()).isEqualTo(Result.Verdict.FAILED);
            return result.message();
        } catch (TaskFailure | InputException e) {
            return e.getMessage();
        }
    }

    /** Applies the task, runs {@code script}, and rolls the task back. */
    void undoAfter(String module, String arguments, String script) {
        HostRun run = host.start(false);
        run.task(task(module, arguments), Variables.NONE);
        run.close();
        shell(script);
        host.undo(run);
    }

    /** Runs in {@code sources}. */
    String shell(String script) {
        return run(Command.shell("set -e; umask 022; " + script, List.of()).in(new HostPath(sources.toString())))
                .stdout();
    }

    CommandResult run(Command command) {
        CommandResult result = Scripts.ask(host.view(), command);
        assertThat(result.succeeded()).as(result.explanation()).isTrue();
        return result;
    }

    @Override
    public void close() {
        host.close();
    }
}
