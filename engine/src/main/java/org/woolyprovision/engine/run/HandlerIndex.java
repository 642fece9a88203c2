package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.PlayRoles;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/** Keeps each play's handlers as its includes add to them, finds them, and names each for the journal. */
final class HandlerIndex {
    private final Variables variables;
    private final int mostBatches;
    private final List<Shelf> shelves = new ArrayList<>();
    private final Map<String, List<SourceRange>> namesakes = new HashMap<>();
    private final IdentityHashMap<Handler, Place> places = new IdentityHashMap<>();

    private record Place(int play, String key) {}

    private static final class Shelf {
        final Map<List<String>, Integer> orders = new HashMap<>();
        Play atStart;
        Play now;
        int batch;
        boolean incomplete;

        Shelf(Play play) {
            this.atStart = play;
            this.now = play;
        }
    }

    /** {@code hosts} is how many the inventory has. */
    HandlerIndex(Playbook playbook, Variables variables, int hosts) {
        this.variables = variables;
        this.mostBatches = playbook.plays().stream()
                        .anyMatch(play -> play.pacing().serial().isPresent())
                ? hosts + 1
                : 1;
        for (Play play : playbook.plays()) {
            Shelf shelf = new Shelf(play.with(PlayRoles.NONE, List.of()));
            shelves.add(shelf);
            shelf.atStart = add(shelves.size() - 1, PlayRoles.NONE, play.handlers(), Map.of());
        }
    }

    /** The play as a batch starts it, with nothing that includes brought to the batch before. */
    Play start(int index, int batch) {
        Shelf shelf = shelves.get(index);
        shelf.batch = batch;
        shelf.now = shelf.atStart;
        return shelf.now;
    }

    /** Returns the play as it is now. Of a role that is used twice, the later use's handlers count. */
    Play add(int index, PlayRoles roles, List<Handler> arriving, Map<String, @Nullable Object> loopVariables) {
        Shelf shelf = shelves.get(index);
        Play play = shelf.now.with(roles, List.of());
        Map<String, Handler> byKey = new LinkedHashMap<>();
        shelf.now.handlers().forEach(handler -> byKey.put(key(handler), handler));
        for (Handler written : arriving) {
            Handler handler = named(written, play, loopVariables);
            String key = newKey(handler);
            Handler earlier = byKey.get(key);
            if (earlier == null || earlier.dormant() || !handler.dormant()) {
                places.put(handler, new Place(index, key));
                shelf.orders.putIfAbsent(List.of(key), shelf.orders.size());
                byKey.remove(key);
                byKey.put(key, handler);
            }
        }
        shelf.now = play.with(PlayRoles.NONE, List.copyOf(byKey.values()));
        return shelf.now;
    }

    /** As in Ansible, a name sees no host's variables, and one that cannot be filled in answers to nothing. */
    private Handler named(Handler handler, Play play, Map<String, @Nullable Object> loopVariables) {
        Optional<Object> label = handler.label();
        try {
            if (handler.hasTemplatedName()) {
                Scope scope = variables.scope(play, handler.keywords(), loopVariables);
                label = Optional.of(Values.text(Values.resolve(label.orElseThrow(), scope)));
            }
        } catch (InputException | UnknownValueException e) {
            label = handler.label();
        }
        return new Handler(label, handler.listen(), handler.step(), handler.group(), handler.dormant(), loopVariables);
    }

    private String newKey(Handler handler) {
        String name = handler.qualifiedName();
        List<SourceRange> sources = namesakes.computeIfAbsent(name, key -> new ArrayList<>());
        SourceRange source = handler.source().withoutText();
        if (!sources.contains(source)) {
            sources.add(source);
        }
        int number = sources.indexOf(source) + 1;
        return number == 1 ? name : name + " (" + number + ")";
    }

    /** A dry run has passed an include that it could not follow, and that may bring handlers. */
    void doubt(int index) {
        shelves.get(index).incomplete = true;
    }

    /** The same for a role's handler in every play. Two that only share a name must not settle each other's debt. */
    String key(Handler handler) {
        return place(handler).key();
    }

    /** The journal's number for the batch in hand, so that a rollback takes a play back batch by batch. */
    int playNumber(int index) {
        return index * mostBatches + shelves.get(index).batch;
    }

    int playNumber(Handler handler) {
        return playNumber(place(handler).play());
    }

    /** The place of a handler's task among those of its play's handlers. */
    synchronized int order(Handler handler, Task task) {
        Map<List<String>, Integer> orders = shelves.get(place(handler).play()).orders;
        List<String> key = handler.step() instanceof Task
                ? List.of(key(handler))
                : List.of(key(handler), task.source().toString());
        orders.putIfAbsent(key, orders.size());
        return Objects.requireNonNull(orders.get(key));
    }

    /** Where a host stands when it runs this handler. */
    Position position(Handler handler, Position now) {
        return new Position(
                shelves.get(place(handler).play()).now,
                now.playMagic(),
                handler.keywords(),
                handler.loopVariables(),
                new Learned());
    }

    /** The handlers that a notification reaches in the play with this index. */
    List<Handler> inPlay(int index, String notification) {
        return find(notification, shelves.subList(index, index + 1));
    }

    /** Those that it reaches in the first play that has any, from this index on. */
    List<Handler> fromPlay(int index, String notification) {
        return find(notification, shelves.subList(index, shelves.size()));
    }

    private Place place(Handler handler) {
        return Objects.requireNonNull(places.get(handler));
    }

    private static List<Handler> find(String notification, List<Shelf> among) {
        for (Shelf shelf : among) {
            List<Handler> all = shelf.now.handlers();
            List<Handler> reached = reached(
                    notification,
                    all.stream().filter(handler -> !handler.dormant()).toList());
            if (reached.isEmpty()) {
                reached = reached(notification, all);
            }
            if (!reached.isEmpty()) {
                return reached;
            }
            if (shelf.incomplete) {
                throw new UnknownValueException("its handler may come with an include");
            }
        }
        List<String> known = among.stream()
                .flatMap(shelf -> shelf.now.handlers().stream())
                .flatMap(handler -> Stream.concat(Stream.of(handler.name()), handler.listen().stream()))
                .toList();
        throw new InputException(Diagnostic.of("no handler is named or listens for \"" + notification + "\"")
                .suggesting(notification, known, "add a handler with that name"));
    }

    /** Ansible searches the last row of handlers first, but each row from its top. Of namesakes, it takes the first. */
    private static List<Handler> reached(String notification, List<Handler> handlers) {
        List<Handler> searched = new ArrayList<>();
        int inRow = 0;
        for (Handler handler : handlers) {
            inRow = !searched.isEmpty() && searched.get(0).group().equals(handler.group()) ? inRow + 1 : 0;
            searched.add(inRow, handler);
        }
        Set<Object> heard = new HashSet<>();
        return Stream.concat(
                        searched.stream()
                                .filter(handler -> handler.names().contains(notification))
                                .limit(1),
                        searched.stream()
                                .filter(handler -> handler.listen().contains(notification))
                                .filter(handler ->
                                        handler.label().map(heard::add).orElse(true)))
                .toList();
    }
}
