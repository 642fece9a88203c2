package org.woolyprovision.core.system;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("service_facts")
@Doc("Sets the fact `services`: each service's `name`, `state`, `status` and `source`. The host must run systemd.")
public final class ServiceFacts implements TaskModule<ServiceFacts.Args> {
    private static final String FACT = "services";
    private static final List<String> TROUBLES = List.of("not-found", "masked", "failed");
    private static final Pattern INIT_SCRIPT = Pattern.compile("(?m)^ *\\[ ([+-]) ] +(.+)$");

    record Args() {}

    record Listing() implements Fact<Map<String, Map<String, String>>> {
        @Override
        public Command command() {
            return Command.script(ServiceFacts.class, "services.sh");
        }

        @Override
        public Map<String, Map<String, String>> parse(CommandResult result) {
            String[] lists = result.stdout().split("(?m)^=\n", -1);
            if (!result.succeeded() || lists.length != 5) {
                throw new TaskFailure(
                        "cannot list the services: " + result.stderr().strip());
            }
            Map<String, Map<String, String>> services = new LinkedHashMap<>();
            INIT_SCRIPT
                    .matcher(lists[1])
                    .results()
                    .forEach(script -> services.put(
                            script.group(2),
                            new TreeMap<>(Map.of(
                                    "name",
                                    script.group(2),
                                    "state",
                                    state(script.group(1).equals("+")),
                                    "source",
                                    "sysv"))));
            for (List<String> unit : rows(lists[2], 4)) {
                String status = TROUBLES.stream()
                        .filter(unit.subList(1, 4)::contains)
                        .findFirst()
                        .orElse(unit.get(2));
                services.put(unit.get(0), entry(unit.get(0), state(unit.get(3).equals("running")), status));
            }
            Map<String, String> states = activeStates(lists[4]);
            for (List<String> file : rows(lists[3], 2)) {
                Map<String, String> service = services.computeIfAbsent(
                        file.get(0), name -> entry(name, states.getOrDefault(name, "unknown"), file.get(1)));
                if (!TROUBLES.contains(service.get("status"))) {
                    service.put("status", file.get(1));
                }
            }
            return services;
        }
    }

    private static String state(boolean running) {
        return running ? "running" : "stopped";
    }

    private static Map<String, String> entry(String name, String state, String status) {
        return new TreeMap<>(Map.of("name", name, "state", state, "status", status, "source", "systemd"));
    }

    private static List<List<String>> rows(String table, int columns) {
        return table.lines()
                .map(line -> List.of(line.strip().split("\\s+")))
                .filter(row -> row.size() >= columns)
                .toList();
    }

    /** By each name of each unit, since a file may be only an alias. */
    private static Map<String, String> activeStates(String shown) {
        Map<String, String> states = new HashMap<>();
        for (String unit : shown.split("\n\n", -1)) {
            for (String name : property(unit, "Names").split(" ", -1)) {
                // A name with a backslash is shown in quotes.
                states.put(name.replace("\"", "").replace("\\\\", "\\"), property(unit, "ActiveState"));
            }
        }
        return states;
    }

    private static String property(String unit, String name) {
        return unit.lines()
                .filter(line -> line.startsWith(name + "="))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse("unknown");
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Map<String, Map<String, String>> services = host.read(new Listing());
        return Outcome.of(Result.OK
                .setting(FACT, services)
                .setting("ansible_facts", Map.of(FACT, services))
                .with("ansible_facts", Map.of(FACT, services)));
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return variable.equals(FACT) || variable.equals("ansible_facts");
    }
}
