package org.woolyprovision.core.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.journal.Debt;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.load.PlaybookLoader;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.run.Run;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.run.Switches;
import org.woolyprovision.engine.visit.Rollback;

/**
 * A site in a temporary folder. Its hosts {@code a}, {@code b} and {@code c} are this machine, each with a state folder
 * of its own and a path, {@code own}, to work at.
 */
final class Site {
    static final Path TRACES = Path.of("src/test/resources/org/woolyprovision/core/run/traces");
    private static final ModuleRegistry MODULES = ModuleRegistry.of(Stream.concat(
                    ServiceLoader.load(TaskModule.class).stream().map(ServiceLoader.Provider::get),
                    Stream.of(new Busy()))
            .toArray(TaskModule<?>[]::new));

    final AtomicInteger roundTrips = new AtomicInteger();
    private final Path folder;
    private final List<String> inventories =
            new ArrayList<>(List.of(TRACES.resolve("inventory/hosts.yml").toString()));
    private Path playbook;
    private boolean readAhead = true;

    Site(Path folder) {
        this.folder = folder;
    }

    Site playbook(Path file) {
        playbook = file;
        return this;
    }

    Site playbook(String text) {
        return playbook(write("site.yml", text));
    }

    /** One play that gathers no facts. {@code body} holds its other keywords. */
    Site play(String hosts, String body) {
        return playbook("- hosts: " + hosts + "\n  gather_facts: false\n" + body.indent(2));
    }

    Site moreHosts(String ini) {
        inventories.add(write("more.ini", ini).toString());
        return this;
    }

    Site readAhead(boolean on) {
        readAhead = on;
        return this;
    }

    /** The flags are those of {@code ansible-playbook}. */
    RunReport run(String... flags) {
        return Switches.execute(load(flags), readAhead, roundTrips);
    }

    List<String> validate(String... flags) {
        return load(flags).validate();
    }

    RunReport run(RunListener listener, String... flags) {
        return load(flags).execute(listener);
    }

    RunReport rollback(String... flags) {
        return new Rollback(loadPlaybook(), Inventory.load(inventories, List.of()), options(flags), false)
                .execute(valueOf("--run", flags), run -> {}, new RunListener() {})
                .run();
    }

    private Run load(String... flags) {
        return new Run(loadPlaybook(), Inventory.load(inventories, List.of()), options(flags));
    }

    private Playbook loadPlaybook() {
        return new PlaybookLoader(MODULES, folder.resolve("bundled")).load(playbook);
    }

    private RunOptions options(String... flags) {
        Map<String, Object> extra = new HashMap<>(Map.of("work", folder.toString()));
        valueOf("-e", flags).stream()
                .flatMap(pairs -> Stream.of(pairs.split(" ")))
                .map(pair -> pair.split("="))
                .forEach(pair -> extra.put(pair[0], pair[1]));
        return new RunOptions(
                List.of(flags).contains("--check"),
                valueOf("--limit", flags),
                valueOf("--tags", flags).map(tags -> Set.of(tags.split(","))).orElse(Set.of()),
                valueOf("--skip-tags", flags)
                        .map(tags -> Set.of(tags.split(",")))
                        .orElse(Set.of()),
                extra,
                Map.of(),
                8);
    }

    private static Optional<String> valueOf(String flag, String... flags) {
        int index = List.of(flags).indexOf(flag);
        return index < 0 ? Optional.empty() : Optional.of(flags[index + 1]);
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(path(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the host's journal says that it owes. */
    List<String> owed(String host) throws IOException {
        Path file = path(host + ".state/owed.json");
        return Files.exists(file)
                ? Debt.parse(new HostPath(file.toString()), Files.readString(file)).stream()
                        .map(Debt::handler)
                        .toList()
                : List.of();
    }

    /** A host's results in order, each as {@code task STATUS}. */
    static List<String> steps(RunReport report, String host) {
        return report.tasks().stream()
                .flatMap(task -> task.results().stream()
                        .filter(result -> result.host().equals(host))
                        .map(result -> task.name() + " " + result.status()))
                .toList();
    }
}
