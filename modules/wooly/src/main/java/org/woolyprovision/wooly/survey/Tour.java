package org.woolyprovision.wooly.survey;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;

/**
 * A visit to a cluster.
 *
 * @param hosts those to look at; the controller is asked whether or not it is among them
 * @param defaults those of the bundled playbook, for a visit that has no playbook
 */
public record Tour(Visit visit, String controller, List<String> hosts, Map<String, Object> defaults)
        implements AutoCloseable {

    public Setup setup(String host) {
        Scope scope = visit.variablesOf(host);
        return new Setup(name -> scope.has(name) ? scope.get(name) : defaults.get(name));
    }

    /** Throws what stops the controller from answering. */
    public <T> T askController(BiFunction<HostView, SlurmHost, T> question) {
        Visit.Answers<T> answers = visit.ask(
                List.of(controller),
                host -> question.apply(host, setup(controller).slurmOn(host)));
        answers.missed().values().forEach(miss -> {
            throw new ControllerMiss(controller, miss);
        });
        return Objects.requireNonNull(answers.found().get(controller));
    }

    /** Whether a host that was missed is a node which Slurm has given up on too. */
    public boolean isKnownToBeDown(String host, Snapshot live) {
        return nodeOf(host, live)
                .filter(node -> node.isOff()
                        || node.state().contains("down")
                        || node.state().contains("not_responding"))
                .isPresent();
    }

    /** A host that cannot be asked is told by its name or address. */
    public Optional<NodeLoad> nodeOf(String host, Snapshot live) {
        String address = setup(host).text("ansible_host");
        return Optional.ofNullable(live.nodes().get(host))
                .or(() -> Optional.ofNullable(live.nodes().get(host.replaceFirst("\\..*", ""))))
                .or(() -> live.nodes().values().stream()
                        .filter(node -> node.address().equals(host)
                                || node.address().equals(address)
                                || node.name().equals(address))
                        .findFirst());
    }

    @Override
    public void close() {
        visit.close();
    }
}
