package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Inclusion;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.PlayRoles;
import org.woolyprovision.engine.variables.Undecided;
import org.woolyprovision.engine.variables.Variables;
import org.woolyprovision.engine.yaml.Folders;

/** Takes hosts through one include. As in Ansible, those that name the same file for the same item go together. */
final class IncludeRun {
    private final PlayState play;
    private final RunState run;
    private final Include include;
    private final Surroundings within;
    private final Map<List<Object>, Group> groups = new LinkedHashMap<>();
    /** Each file is loaded once, and comparing two step by step would be slow. */
    private final IdentityHashMap<Included, Integer> numbers = new IdentityHashMap<>();
    /** Templates that failed, or that a dry run cannot fill in. */
    private final Map<String, RuntimeException> unnamed = new HashMap<>();

    private final Map<String, RuntimeException> missing = new HashMap<>();
    private final Map<String, RuntimeException> faulty = new HashMap<>();

    private record Group(Included included, List<Actor> actors) {}

    IncludeRun(PlayState play, Include include, Surroundings within) {
        this.play = play;
        this.run = play.run;
        this.include = include;
        this.within = within;
    }

    /** Returns the hosts that came through. */
    List<Actor> run(List<Actor> actors, Flow flow) {
        Keywords keywords = include.keywords();
        StepSettings first = play.settings(actors.get(0), keywords);
        String name = PlayState.label(include.name(), first.scope());
        List<Actor> asked = first.isOn(Keywords.Setting.RUN_ONCE, false) ? actors.subList(0, 1) : actors;
        List<Turns> going = Turns.of(play, name, include.source(), keywords, include.loop(), asked, within);
        going.forEach(this::choose);

        Coordinator coordinator = new Coordinator(play);
        Keywords strict = keywords.without(Keywords.Setting.IGNORE_ERRORS);
        List<Actor> through = Turns.left(actors, asked, going);
        through = coordinator.pass(name, include.source(), keywords, through, unnamed, within.rescuable());
        through = coordinator.pass(name, include.source(), strict, through, missing, within.rescuable());
        through = coordinator.pass(name, include.source(), strict, through, faulty, false);
        if (!faulty.isEmpty()) {
            run.stop("what \"" + name + "\" includes has a fault");
        }

        groups.values().forEach(this::arrive);
        for (Group group : groups.values()) {
            List<Actor> taking = Actor.among(group.actors(), through);
            boolean guessed =
                    taking.stream().anyMatch(actor -> actor.undecided().isPresent());
            List<Actor> passed =
                    flow.steps(group.included().steps(), taking, guessed ? within.guessing(include) : within);
            through = Actor.without(through, Actor.without(taking, passed));
        }
        return through;
    }

    private void choose(Turns host) {
        Map<List<Object>, Integer> repeats = new HashMap<>();
        List<Map<String, @Nullable Object>> results = new ArrayList<>();
        for (Actor turn : host.turns()) {
            // A recursion that may or may not go on has nothing new to show.
            boolean recurs = turn.undecided().isPresent()
                    && within.guessed().contains(include.source())
                    && include.inclusion().known().isEmpty();
            Optional<Included> found = recurs ? Optional.empty() : load(turn);
            play.roles.noteWork(turn.host(), turn.undecided().isEmpty());
            found.ifPresent(included -> {
                List<Object> same = List.of(numbers.computeIfAbsent(included, key -> numbers.size()), itemOf(turn));
                groups.computeIfAbsent(
                                List.of(same, repeats.merge(same, 1, Integer::sum)),
                                key -> new Group(included, new ArrayList<>()))
                        .actors()
                        .add(turn);
                results.add(resultOf(included, turn));
            });
        }
        include.register()
                .ifPresent(name -> run.variables.set(host.actor().host()).set(name, registered(host, results)));
    }

    private String itemOf(Actor turn) {
        try {
            return include.loop().isEmpty() || turn.undecided().isPresent()
                    ? ""
                    : Values.text(new TreeMap<>(turn.loopVariables()));
        } catch (InputException | UnknownValueException e) {
            return turn.host();
        }
    }

    private Optional<Included> load(Actor turn) {
        Supplier<Included> chosen;
        try {
            chosen = include.inclusion()
                    .chooser()
                    .apply(play.settings(turn, include.keywords()).scope());
        } catch (InputException | UnknownValueException e) {
            boolean isFault = e instanceof InputException && turn.undecided().isEmpty();
            unnamed.put(turn.host(), isFault ? e : new UnknownValueException(String.valueOf(e.getMessage())));
            doubtWhatItDoes(turn.host());
            return Optional.empty();
        }
        try {
            return Optional.of(chosen.get());
        } catch (InputException e) {
            boolean absent = e instanceof Inclusion.MissingException;
            if (absent && run.predicts() && mayBeMade(e)) {
                unnamed.put(turn.host(), new UnknownValueException("an earlier task may make the file that it names"));
                doubtWhatItDoes(turn.host());
                run.warn("the include at " + include.source() + " fails unless a task makes its file: "
                        + shown(e, turn));
            } else if (turn.undecided().isPresent()) {
                run.warn("the include at " + include.source() + " fails if a host reaches it: " + shown(e, turn));
            } else {
                (absent ? missing : faulty).put(turn.host(), e);
                if (run.targets.isOffline() && !(absent && within.rescuable())) {
                    play.end(List.of(turn.doubted(new Undecided("it comes after an include that has a fault"))));
                }
            }
            return Optional.empty();
        }
    }

    private String shown(InputException fault, Actor turn) {
        return play.settings(turn, include.keywords()).isOn(Keywords.Setting.NO_LOG, true)
                ? Secrecy.HIDDEN
                : fault.diagnostics().get(0).toString();
    }

    private boolean mayBeMade(InputException absence) {
        return run.localFiles.mayBeAny()
                || run.localFiles.paths().stream()
                        .anyMatch(path -> String.valueOf(absence.getMessage()).contains(Folders.nameOf(path)));
    }

    /** Tasks that nobody has seen may set any variable, make any file, bring handlers and notify any. */
    private void doubtWhatItDoes(String host) {
        if (run.predicts()) {
            run.variables
                    .set(host)
                    .doubt(Variables::isOrdinary, new Undecided("it may be set by the include at " + include.source()));
            run.localFiles.anyMayBeMade();
            run.handlers.doubt(play.index);
            run.debts.perhapsNotify(host, play.play.handlers());
            include.inclusion().warnings().forEach(run::warn);
        }
    }

    private void arrive(Group group) {
        Included included = group.included();
        if (include.inclusion().known().isEmpty()) {
            run.inspector.included(include, included, run.playbook.plays().get(play.index));
        }
        PlayRoles roles = included.roles();
        Actor sample = group.actors().stream()
                .filter(actor -> actor.undecided().isEmpty())
                .findFirst()
                .orElse(group.actors().get(0));
        if (sample.undecided().isPresent()) {
            Set<String> news =
                    new HashSet<>(news(roles.defaults(), play.play.roles().defaults()));
            news.addAll(news(roles.variables(), play.play.roles().variables()));
            if (!news.isEmpty()) {
                run.variables.doubtEverywhere(news::contains, sample.undecided().get());
            }
        }
        if (!included.handlers().isEmpty() || !roles.names().isEmpty()) {
            play.play = run.handlers.add(play.index, roles, included.handlers(), sample.loopVariables());
        }
    }

    /** The names to which a role gives another raw value than the play has. */
    private static List<String> news(Map<String, @Nullable Object> shown, Map<String, @Nullable Object> had) {
        return shown.keySet().stream()
                .filter(Variables::isOrdinary)
                .filter(name -> !had.containsKey(name)
                        || !String.valueOf(had.get(name)).equals(String.valueOf(shown.get(name))))
                .toList();
    }

    private Map<String, @Nullable Object> resultOf(Included included, Actor turn) {
        Map<String, @Nullable Object> result =
                new LinkedHashMap<>(include.loop().isPresent() ? turn.loopVariables() : Map.of());
        result.put("changed", false);
        result.put("failed", false);
        result.put("include", included.name());
        result.put("include_args", Map.of());
        return result;
    }

    private Object registered(Turns host, List<Map<String, @Nullable Object>> results) {
        Optional<Undecided> doubt =
                host.turns().stream().flatMap(turn -> turn.undecided().stream()).findFirst();
        if (doubt.isPresent()) {
            return doubt.get();
        }
        boolean failed = results.size() < host.turns().size();
        if (include.loop().isEmpty() && !results.isEmpty()) {
            return results.get(0);
        }
        Map<String, Object> summary = new LinkedHashMap<>(Map.of("changed", false));
        summary.put("failed", failed);
        summary.put("skipped", host.turns().isEmpty());
        include.loop().ifPresent(loop -> summary.put("results", results));
        return summary;
    }
}
