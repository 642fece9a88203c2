package org.woolyprovision.engine.drift;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.run.Inspector;
import org.woolyprovision.engine.run.Proposal;
import org.woolyprovision.engine.secret.Secrets;

/** Looks on during the dry run, while the hosts can still be asked why a path differs. */
final class Watcher implements Inspector {
    static final String HIDDEN = "(hidden by no_log)";

    private static final String SEVERITY = "provision_severity";
    private static final String IGNORE = "ignore";

    private record Turn(int task, String host) {}

    private record Place(String host, HostPath path) {}

    private final Map<Turn, List<SeenCall>> calls = new ConcurrentHashMap<>();
    private final Map<Integer, Optional<String>> roles = new ConcurrentHashMap<>();
    private final Map<Place, PathHistory> histories = new ConcurrentHashMap<>();
    private final Map<String, String> expectedDown = new ConcurrentHashMap<>();

    @Override
    public void inspect(Proposal proposal) {
        roles.putIfAbsent(
                proposal.taskNumber(), proposal.task().keywords().role().map(Role::name));
        boolean secret = proposal.visibility() == Visibility.NOTHING;
        Result known = proposal.outcome().known();
        List<Note.Fault> faults = new ArrayList<>();
        for (Note note : known.notes()) {
            if (note instanceof Note.ExpectedDown down) {
                expectedDown.put(down.host(), secret ? HIDDEN : Secrets.mask(down.reason()));
            } else if (note instanceof Note.Fault fault) {
                faults.add(secret ? new Note.Fault(Optional.empty(), HIDDEN, HIDDEN, fault.mendable()) : fault);
            }
        }
        Map<String, PathHistory> paths = new LinkedHashMap<>();
        Map<String, Change.RunCommand> commands = new LinkedHashMap<>();
        for (Change change : proposal.outcome().changes()) {
            if (change instanceof Change.OfPath ofPath) {
                paths.put(Secrets.mask(ofPath.path().text()), historyOf(ofPath, proposal));
            } else if (change instanceof Change.RunCommand command && command.effect() != Change.Effect.NONE) {
                commands.put(Secrets.mask(command.description()), command);
            }
        }
        String severity = severityIn(proposal.variables());
        calls.computeIfAbsent(new Turn(proposal.taskNumber(), proposal.host()), key -> new ArrayList<>())
                .add(new SeenCall(
                        proposal.item(),
                        secret,
                        proposal.leftOver(),
                        Severity.named(severity),
                        severity.equals(IGNORE),
                        paths,
                        commands,
                        faults,
                        known.owes()));
    }

    /** Takes the call behind a result. Results must be asked for in their order, since items may share a label. */
    Optional<SeenCall> take(int task, HostResult result) {
        List<SeenCall> waiting = calls.get(new Turn(task, result.host()));
        if (waiting == null || waiting.isEmpty()) {
            return Optional.empty();
        }
        SeenCall next = waiting.get(0);
        return next.secret() || next.item().map(Secrets::mask).equals(result.item())
                ? Optional.of(waiting.remove(0))
                : Optional.empty();
    }

    /** {@code name} is the report's, which has the role in front. It tells where no host got as far as the module. */
    Optional<String> roleOf(int task, String name) {
        return roles.getOrDefault(
                task, name.matches("(?s)\\S+ : .*") ? Optional.of(name.split(" ", 2)[0]) : Optional.empty());
    }

    Optional<String> whyDown(String host) {
        return Optional.ofNullable(expectedDown.get(host));
    }

    // Only the first task that changes a path sees it as the host has it.
    private PathHistory historyOf(Change.OfPath change, Proposal proposal) {
        try {
            Place place = new Place(proposal.target(), PathHistory.placeOf(change, proposal.view()));
            PathHistory history = histories.get(place);
            if (history == null) {
                history = PathHistory.of(change, proposal);
                histories.put(place, history);
            }
            return history;
        } catch (UnknownValueException e) {
            return PathHistory.NONE;
        }
    }

    private static String severityIn(Scope variables) {
        String word;
        try {
            Object value = variables.has(SEVERITY) ? variables.get(SEVERITY) : null;
            word = value == null || Values.OMIT.equals(value) ? "" : Values.text(value);
        } catch (UnknownValueException e) {
            return "";
        }
        List<String> words = Stream.concat(
                        Stream.of(IGNORE), Arrays.stream(Severity.values()).map(Severity::word))
                .toList();
        if (!word.isEmpty() && !words.contains(word)) {
            throw new InputException(Diagnostic.of(SEVERITY + " is \"" + word + "\", which is no severity")
                    .suggesting(word, words, "set it to one of " + String.join(", ", words)));
        }
        return word;
    }
}
