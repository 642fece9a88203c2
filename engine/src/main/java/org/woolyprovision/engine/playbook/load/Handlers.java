package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.yaml.YamlNode;

/** A play's handlers, and the notifications that must find one. */
final class Handlers {
    /** Handlers run in this order, and within it in the order of their files. */
    enum Origin {
        LISTED_ROLE,
        PLAY,
        IMPORTED_ROLE
    }

    private record Placed(Origin origin, Handler handler) {}

    private final List<Placed> handlers = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final List<YamlNode.Scalar> notifications = new ArrayList<>();
    private boolean allKnown = true;

    /** Reads a list of handlers, following {@code import_tasks}. */
    void read(List<YamlNode> nodes, Origin origin, Context context) {
        for (YamlNode node : nodes) {
            try {
                readOne(context.site().fields(node, "a handler"), origin, context);
            } catch (InputException e) {
                e.diagnostics().forEach(context.problems()::add);
                someAreUnknown();
            }
        }
    }

    private void readOne(Fields fields, Origin origin, Context context) {
        if (fields.has("block")) {
            throw fields.mapping()
                    .error("a block cannot be a handler", "write several handlers that listen to one topic");
        }
        Action action = Action.find(fields, context.site().modules());
        Fields rest = fields.filter(key -> !key.equals(action.entry().key()));
        if (action.name().equals("import_tasks")) {
            Fields keywords = rest.checked(Vocabulary.IMPORT);
            Context inner = IncludeLoader.enterFile(
                    action.arguments(keywords, "file", Set.of("file")), context.extend(keywords), "handlers");
            read(inner.readList("a file of handlers"), origin, inner);
            return;
        }
        if (Action.DIRECTIVES.contains(action.name())) {
            throw action.error(
                    "\"" + action.name() + "\" is not supported as a handler",
                    "write several handlers that listen to one topic");
        }
        List<String> topics = rest.readEach("listen", value -> Scalars.literal(value, "a topic"));
        String name = rest.mapping()
                .get("name")
                .map(value -> Scalars.literal(value, "a handler's name"))
                .or(() -> topics.stream().findFirst())
                .orElseThrow(() -> action.error(
                        "nothing can notify this handler", "give it a \"name\" or a topic to \"listen\" to"));
        names.add(name);
        names.addAll(topics);
        context.keywords().role().ifPresent(role -> names.add(role.name() + " : " + name));
        TaskLoader.task(action, rest, Vocabulary.HANDLER, context)
                .ifPresent(task -> handlers.add(new Placed(origin, new Handler(name, topics, task))));
    }

    void expect(YamlNode.Scalar notification) {
        notifications.add(notification);
    }

    /** A role or file did not load, so a notification that finds nothing may be no fault of its own. */
    void someAreUnknown() {
        allKnown = false;
    }

    /** The handlers in running order. Of a role that is used twice, the later use's handlers count. */
    List<Handler> finish(Diagnostics problems) {
        for (YamlNode.Scalar notification : notifications) {
            if (allKnown && !names.contains(notification.text())) {
                problems.add(Diagnostic.of(
                                "no handler of this play is named, or listens to, \"" + notification.text() + "\"")
                        .at(notification.range())
                        .suggesting(
                                notification.text(),
                                names,
                                "add it under the play's \"handlers\", or in a role's handlers/main.yml"));
            }
        }
        Map<String, Handler> byName = new LinkedHashMap<>();
        handlers.stream()
                .sorted(Comparator.comparing(Placed::origin))
                .map(Placed::handler)
                .forEach(handler -> {
                    Handler earlier = byName.remove(handler.qualifiedName());
                    if (earlier != null
                            && !earlier.task()
                                    .source()
                                    .toString()
                                    .equals(handler.task().source().toString())) {
                        problems.add(Diagnostic.of("the handler at "
                                        + earlier.task().source() + " is also called \"" + handler.name() + "\"")
                                .at(handler.task().source())
                                .withRemedy(
                                        "give each a name of its own; to run both, let them \"listen\" to one topic"));
                    }
                    byName.put(handler.qualifiedName(), handler);
                });
        return List.copyOf(byName.values());
    }
}
