package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;

/** Finds the handlers of a playbook, and names each for the journal. */
final class HandlerIndex {
    private final List<Play> plays;
    private final IdentityHashMap<Handler, Place> places = new IdentityHashMap<>();

    private record Place(Play play, int playNumber, int order, String key) {}

    HandlerIndex(Playbook playbook) {
        plays = playbook.plays();
        Map<String, List<SourceRange>> namesakes = new HashMap<>();
        for (int index = 0; index < plays.size(); index++) {
            Play play = plays.get(index);
            int order = 0;
            for (Handler handler : play.handlers()) {
                String name = handler.qualifiedName();
                List<SourceRange> sources = namesakes.computeIfAbsent(name, key -> new ArrayList<>());
                if (!sources.contains(handler.task().source())) {
                    sources.add(handler.task().source());
                }
                int number = sources.indexOf(handler.task().source()) + 1;
                places.put(handler, new Place(play, index, order++, number == 1 ? name : name + " (" + number + ")"));
            }
        }
    }

    /** The same for a role's handler in every play. Two that only share a name must not settle each other's debt. */
    String key(Handler handler) {
        return place(handler).key();
    }

    Play playOf(Handler handler) {
        return place(handler).play();
    }

    int playNumber(Handler handler) {
        return place(handler).playNumber();
    }

    /** Its place among its play's handlers. */
    int order(Handler handler) {
        return place(handler).order();
    }

    /** Where a host stands when it runs this handler. */
    Position position(Handler handler, Position now) {
        return new Position(playOf(handler), now.playMagic(), handler.task().keywords(), Map.of(), new Learned());
    }

    /** The handlers that a notification reaches in the play with this index. */
    List<Handler> inPlay(int index, String notification) {
        return find(notification, plays.subList(index, index + 1));
    }

    /** Those that it reaches in the first play that has any, from this index on. */
    List<Handler> fromPlay(int index, String notification) {
        return find(notification, plays.subList(index, plays.size()));
    }

    private Place place(Handler handler) {
        return Objects.requireNonNull(places.get(handler));
    }

    private static List<Handler> find(String notification, List<Play> among) {
        for (Play play : among) {
            // As in Ansible: the last handler with the name, and all that listen for it.
            List<Handler> reached = Stream.concat(
                            play.handlers().stream()
                                    .filter(handler -> handler.isCalled(notification))
                                    .reduce((first, last) -> last)
                                    .stream(),
                            play.handlers().stream()
                                    .filter(handler -> handler.listen().contains(notification)))
                    .toList();
            if (!reached.isEmpty()) {
                return reached;
            }
        }
        List<String> known = among.stream()
                .flatMap(play -> play.handlers().stream())
                .flatMap(handler -> Stream.concat(Stream.of(handler.name()), handler.listen().stream()))
                .toList();
        throw new InputException(Diagnostic.of("no handler is named or listens for \"" + notification + "\"")
                .suggesting(notification, known, "add a handler with that name"));
    }
}
