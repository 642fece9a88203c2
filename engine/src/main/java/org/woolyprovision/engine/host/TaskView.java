package org.woolyprovision.engine.host;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.change.Observations;
import org.woolyprovision.engine.host.change.Preflight;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.TaskFailure;

/** The view that a module gets. It claims what is read, and notes what was seen. It connects on first use. */
final class TaskView implements HostView {
    private final String name;
    private final Map<String, String> environment;
    private final Supplier<MachineView> machine;
    private final Claims claims;
    private final Observations observations;

    TaskView(
            String name,
            Map<String, String> environment,
            Supplier<MachineView> machine,
            Claims claims,
            Observations observations) {
        this.name = name;
        this.environment = environment;
        this.machine = machine;
        this.claims = claims;
        this.observations = observations;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public FileState stat(HostPath path) {
        return observe(machine.get(), path, false).state();
    }

    @Override
    public HostPath resolve(HostPath path) {
        return machine.get().resolve(path);
    }

    @Override
    public Optional<String> checksum(HostPath path) {
        MachineView host = machine.get();
        Located file = observe(host, path, true);
        Optional<String> checksum = host.checksum(file);
        checksum.ifPresent(sha256 -> observations.read(file.path(), sha256));
        return checksum;
    }

    @Override
    public Optional<Content> content(HostPath path) {
        MachineView host = machine.get();
        Located file = observe(host, path, true);
        Optional<Content> content = host.content(file);
        content.ifPresent(bytes -> observations.read(file.path(), bytes.sha256()));
        return content;
    }

    @Override
    public List<String> list(HostPath directory) {
        return machine.get().list(directory);
    }

    @Override
    public Map<String, FileState> entries(HostPath directory) {
        return machine.get().entries(directory);
    }

    @Override
    public Optional<HostView> after(List<Change> changes) {
        if (changes.isEmpty()) {
            return Optional.of(this);
        }
        MachineView later = machine.get().scratch();
        try {
            for (Change change : changes) {
                if (change instanceof Change.RunCommand command) {
                    later.overlay().skip(command);
                } else if (!(change instanceof Change.BackUp)) {
                    new Preflight(later, new Observations())
                            .check((Change.OfPath) change)
                            .ifPresent(planned -> planned.layOver(later.overlay()));
                }
            }
            return Optional.of(later);
        } catch (TaskFailure | UnknownValueException e) {
            // Whoever makes the changes says what stands against them.
            return Optional.empty();
        }
    }

    @Override
    public <T> T read(Fact<T> fact) {
        return claiming(fact).read(fact);
    }

    @Override
    public <T> T readRecent(Fact<T> fact) {
        return claiming(fact).readRecent(fact);
    }

    @Override
    public void lookAhead(Lookahead reads) {
        machine.get().lookAhead(reads);
    }

    private MachineView claiming(Fact<?> fact) {
        MachineView host = machine.get();
        claims.claim(List.of(host.identity().machine(), fact));
        return host;
    }

    private Located observe(MachineView host, HostPath path, boolean throughLast) {
        Located found = host.locate(path, throughLast);
        // Folders that exist are on everyone's way, and setting their attributes twice does no harm.
        if (!found.node().is(FileState.Kind.DIRECTORY)) {
            claims.claim(List.of(host.identity().machine(), found.path()));
            found = host.locate(path, throughLast);
        }
        observations.saw(found);
        return found;
    }
}
