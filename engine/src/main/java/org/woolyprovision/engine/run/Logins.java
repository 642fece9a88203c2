package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.lookup.LookupRun;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/** How a playbook logs in to each host, and as whom. Nothing of it runs. */
public final class Logins {
    private static final List<Setting> LOGIN = List.of(
            Setting.BECOME,
            Setting.BECOME_EXE,
            Setting.BECOME_FLAGS,
            Setting.BECOME_USER,
            Setting.CONNECTION,
            Setting.PORT,
            Setting.REMOTE_USER);

    private final Variables variables;
    private final List<Way> logins = new ArrayList<>();
    private final Way plain;
    private final boolean delegatesHere;

    /** @param hosts none where the steps are delegated, and so may reach any host */
    public record Way(Play play, Keywords keywords, Set<String> hosts) {}

    /** What a session is made from. {@code own} has the variables that are settings. */
    public record Terms(Play play, Scope own, StepSettings settings) {}

    public Logins(Playbook playbook, Inventory inventory, RunOptions options) {
        this.variables = new Variables(
                inventory,
                options.extraVariables(),
                RunState.magic(playbook, options),
                options.flagVariables(),
                LookupRun.OUTSIDE_A_RUN);
        Play none = Play.of(playbook.file().toAbsolutePath().resolveSibling(""), Map.of(), List.of());
        this.plain = new Way(none, Keywords.NONE, Set.of());
        this.delegatesHere = playbook.plays().stream()
                .flatMap(Logins::keywordsOf)
                .anyMatch(keywords -> "localhost".equals(keywords.settings().get(Setting.DELEGATE_TO)));
        for (Play play : playbook.plays()) {
            Set<String> hosts = hostsOf(play, inventory);
            Set<Object> seen = new HashSet<>();
            keywordsOf(play).forEach(keywords -> {
                boolean delegated = keywords.settings().containsKey(Setting.DELEGATE_TO);
                if (seen.add(List.of(delegated, login(keywords)))) {
                    logins.add(new Way(play, keywords, delegated ? Set.of() : hosts));
                }
            });
        }
    }

    private static Stream<Keywords> keywordsOf(Play play) {
        return Steps.possible(play).map(Steps::keywords);
    }

    private static List<?> login(Keywords keywords) {
        return Stream.concat(
                        LOGIN.stream()
                                .map(setting ->
                                        Optional.ofNullable(keywords.settings().get(setting))),
                        keywords.variables().entrySet().stream()
                                .filter(variable -> variable.getKey().startsWith("ansible_")
                                        || variable.getKey().equals("provision_state_dir")))
                .toList();
    }

    private Set<String> hostsOf(Play play, Inventory inventory) {
        try {
            return Set.copyOf(inventory.match(PlayRun.pattern(play, variables.scope(play))));
        } catch (InputException | UnknownValueException e) {
            return Set.copyOf(inventory.hosts());
        }
    }

    /** The way in that no play has a say in. */
    public Way plain() {
        return plain;
    }

    public boolean hasPlayFor(String host) {
        return logins.stream().anyMatch(way -> way.hosts().contains(host));
    }

    public boolean delegatesToTheControlMachine() {
        return delegatesHere;
    }

    /** The host's variables as they are now, with the defaults of its first play. */
    public Scope variablesOf(String host) {
        return variables.scope(
                host, new Position(first(host).play(), Map.of(), Keywords.NONE, Map.of(), new Learned()));
    }

    public List<Way> to(String host) {
        boolean inAPlay = hasPlayFor(host);
        return logins.stream()
                .filter(way -> inAPlay
                        ? way.hosts().contains(host)
                        : way.keywords().settings().containsKey(Setting.DELEGATE_TO))
                .toList();
    }

    public Way first(String host) {
        return to(host).stream().findFirst().orElse(plain);
    }

    public Terms terms(String host, Way way) {
        Position at = new Position(way.play(), Map.of(), way.keywords(), Map.of(), new Learned());
        return new Terms(
                way.play(),
                variables.connectionScope(host, at),
                new StepSettings(way.keywords(), variables.scope(host, at)));
    }
}
