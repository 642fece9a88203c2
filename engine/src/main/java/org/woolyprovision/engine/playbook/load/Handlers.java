package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.YamlNode;

/** The handlers of a play or of an include, and the notifications that must find one. */
final class Handlers {
    /** Handlers run in this order, and within it in the order of their files. */
    enum Origin {
        LISTED_ROLE,
        PLAY,
        IMPORTED_ROLE
    }

    private record Placed(Origin origin, Handler handler) {}

    private final List<Placed> handlers = new ArrayList<>();
    private final List<YamlNode.Scalar> notifications = new ArrayList<>();
    private boolean allKnown = true;

    /** Reads a list of handlers. A block only hands its keywords to the handlers in it. */
    void read(List<YamlNode> nodes, Origin origin, Context context) {
        List<YamlNode> row = new ArrayList<>();
        for (YamlNode node : nodes) {
            if (node instanceof YamlNode.Mapping mapping
                    && mapping.entry("block").isPresent()) {
                readRow(row, origin, context);
                row.clear();
                readBlock(new StepKeys(mapping, context.problems()).checked(Vocabulary.BLOCK), origin, context);
            } else {
                row.add(node);
            }
        }
        readRow(row, origin, context);
    }

    private void readBlock(StepKeys block, Origin origin, Context context) {
        block.filter(key -> key.equals("rescue") || key.equals("always"))
                .mapping()
                .entries()
                .forEach(entry -> context.problems()
                        .add(Diagnostic.of("Ansible never runs the \"" + entry.key() + "\" of a block of handlers")
                                .at(entry.keyRange())
                                .withRemedy(
                                        "move the block to a file, and let a handler run that with include_tasks")));
        readRow(
                block.read("block", value -> value.asList("\"block\"")).orElse(List.of()),
                origin,
                context.extend(block));
    }

    private void readRow(List<YamlNode> row, Origin origin, Context context) {
        if (!row.isEmpty()) {
            readAll(row, row.get(0).range().toString(), origin, context);
        }
    }

    private void readAll(List<YamlNode> nodes, String group, Origin origin, Context context) {
        for (YamlNode node : nodes) {
            try {
                readOne(context.loading().fields(node, "a handler"), group, origin, context);
            } catch (InputException e) {
                e.diagnostics().forEach(context.problems()::add);
                someAreUnknown();
            }
        }
    }

    private void readOne(StepKeys fields, String group, Origin origin, Context context) {
        if (fields.has("block")) {
            throw fields.mapping()
                    .error("a block cannot be a handler", "write several handlers that listen to one topic");
        }
        Action action = Action.find(fields, context.loading().modules());
        StepKeys rest = fields.filter(key -> !key.equals(action.entry().key()));
        if (action.name().equals("import_tasks")) {
            StepKeys keywords = rest.checked(Vocabulary.IMPORT);
            Context inner = IncludeLoader.enterImport(action, keywords, context.extend(keywords), "handlers");
            List<YamlNode> nodes = inner.readList("a file of handlers");
            if (nodes.stream()
                    .anyMatch(node -> node instanceof YamlNode.Mapping map
                            && map.entry("block").isPresent())) {
                read(nodes, origin, inner);
            } else {
                readAll(nodes, group, origin, inner);
            }
            return;
        }
        List<String> topics = rest.readEach("listen", value -> KeywordValues.literal(value, "a topic"));
        Optional<Object> name = rest.name();
        Optional<? extends Step> step = step(action, rest, context);
        if (step.isEmpty()) {
            someAreUnknown();
        } else if (name.isEmpty() && topics.isEmpty()) {
            context.play()
                    .warnings()
                    .add(fields.range() + ": nothing can notify this handler, which has no name or topic");
        } else {
            handlers.add(new Placed(origin, new Handler(name, topics, step.get(), group, false, Map.of())));
        }
    }

    private static Optional<? extends Step> step(Action action, StepKeys fields, Context context) {
        StepKeys unheard = fields.filter(key -> !key.equals("listen"));
        return switch (action.name()) {
            case "include_tasks" ->
                Optional.of(IncludeLoader.included(action, unheard.checked(Vocabulary.INCLUDE), context, "handlers"));
            case "meta" -> {
                Meta meta = StepLoader.meta(action, unheard.checked(Vocabulary.META), context);
                if (meta.action() == Meta.Action.FLUSH_HANDLERS || meta.action() == Meta.Action.END_ROLE) {
                    throw action.error("this meta action cannot be a handler", "move it among the tasks");
                }
                yield Optional.of(meta);
            }
            case "import_role", "include_role" ->
                throw action.error(
                        "\"" + action.name() + "\" cannot be a handler",
                        "move it to a file, and let a handler run that with include_tasks");
            default -> TaskLoader.task(action, fields, Vocabulary.HANDLER, context);
        };
    }

    void expect(YamlNode.Scalar notification) {
        notifications.add(notification);
    }

    /** A role or file has not been read, so a notification that finds nothing may be no fault. */
    void someAreUnknown() {
        allKnown = false;
    }

    /** An include's handlers are listed from the start, so that a debt is paid even if no host reaches the include. */
    void takeFrom(Handlers included) {
        included.inOrder().forEach(handler -> handlers.add(new Placed(Origin.IMPORTED_ROLE, handler.asDormant())));
        notifications.addAll(included.notifications);
        allKnown &= included.allKnown;
    }

    List<Handler> inOrder() {
        return handlers.stream()
                .sorted(Comparator.comparing(Placed::origin))
                .map(Placed::handler)
                .toList();
    }

    /** Reports the notifications that nothing can answer. */
    void check(Diagnostics problems) {
        List<Handler> all = inOrder();
        if (!allKnown || all.stream().anyMatch(Handler::hasTemplatedName)) {
            return;
        }
        Set<String> names = all.stream()
                .flatMap(handler -> Stream.concat(handler.names().stream(), handler.listen().stream()))
                .collect(Collectors.toSet());
        for (YamlNode.Scalar notification : notifications) {
            if (!names.contains(notification.text())) {
                problems.add(Diagnostic.of(
                                "no handler of this play is named, or listens to, \"" + notification.text() + "\"")
                        .at(notification.range())
                        .suggesting(
                                notification.text(),
                                names,
                                "add it under the play's \"handlers\", or in a role's handlers/main.yml"));
            }
        }
    }
}
