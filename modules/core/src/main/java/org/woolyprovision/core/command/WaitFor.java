package org.woolyprovision.core.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wait_for")
@Doc("Waits until a port answers or a path exists, or until it no longer does; with neither, for `timeout`.")
public final class WaitFor implements TaskModule<WaitFor.Args> {
    private static final int TIMED_OUT = 3;

    /** In the order of the kernel's numbers, from 1. */
    private static final List<String> TCP_STATES =
            List.of("ESTABLISHED", "SYN_SENT", "SYN_RECV", "FIN_WAIT1", "FIN_WAIT2", "TIME_WAIT");

    enum State {
        STARTED,
        PRESENT,
        STOPPED,
        ABSENT,
        DRAINED
    }

    record Args(
            @Doc("The TCP port; the host needs `bash` or `nc` to try it.")
            Optional<Integer> port,

            @Doc("Whose port, as seen from the host.") @Default("127.0.0.1")
            String host,

            @Doc("The path, in place of `port`.") Optional<HostPath> path,

            @Doc("What to wait for; `drained` means that the port has no connections.") @Default("started")
            State state,

            @Doc("What the file must hold, or the port must say; the host needs `grep -P`.")
            Optional<String> searchRegex,

            @Doc("For `drained`: whose connections do not count.")
            Optional<List<String>> excludeHosts,

            @Doc("For `drained`: the TCP states that count.")
            @Default("[ESTABLISHED, FIN_WAIT1, FIN_WAIT2, SYN_RECV, SYN_SENT, TIME_WAIT]")
            List<String> activeConnectionStates,

            @Doc("Seconds until it fails.") @Default("300") int timeout,

            @Doc("Seconds before the first look.") @Default("0")
            int delay,

            @Doc("Seconds between looks.") @Default("1") int sleep,

            @Doc("Seconds that one try to connect may take.") @Default("5")
            int connectTimeout,

            @Doc("What to say if it fails.") Optional<String> msg) {
        Args {
            if (path.isPresent() && (port.isPresent() || state == State.STOPPED)) {
                throw new IllegalArgumentException("\"path\" goes with neither \"port\" nor \"state: stopped\"");
            }
            if (state == State.DRAINED ? port.isEmpty() : excludeHosts.isPresent()) {
                throw new IllegalArgumentException(
                        "\"exclude_hosts\" needs \"state: drained\", and that needs \"port\"");
            }
            if (activeConnectionStates.isEmpty() || !TCP_STATES.containsAll(activeConnectionStates)) {
                throw new IllegalArgumentException("the connection states are " + String.join(", ", TCP_STATES));
            }
            if (port.filter(number -> number < 1 || number > 65535).isPresent()) {
                throw new IllegalArgumentException("a port lies between 1 and 65535");
            }
            if (timeout < 0 || delay < 0 || sleep < 0 || connectTimeout < 1) {
                throw new IllegalArgumentException("no time may be negative, and \"connect_timeout\" is at least 1");
            }
            searchRegex.ifPresent(PythonRegex::of);
        }

        /** The script keeps the time itself. This is for one that hangs, as on a dead mount. */
        Duration deadline() {
            return Duration.ofSeconds(IntStream.of(timeout, delay, sleep, connectTimeout)
                            .mapToLong(seconds -> Math.max(0, seconds))
                            .sum())
                    .plusMinutes(5);
        }

        boolean awaitsPresence() {
            return state == State.STARTED || state == State.PRESENT;
        }

        Optional<String> search() {
            return searchRegex.filter(regex -> awaitsPresence() && !regex.isEmpty());
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Command command = Command.script(WaitFor.class, "wait-for.sh")
                .withEnvironment(Map.of(
                        "WAIT_PATH", args.path().map(HostPath::text).orElse(""),
                        "WAIT_HOST", args.host(),
                        "WAIT_PORT", args.port().map(String::valueOf).orElse(""),
                        "WAIT_UNTIL", args.awaitsPresence() ? "there" : "gone",
                        "WAIT_REGEX", args.search().map(WaitFor::forGrep).orElse(""),
                        "WAIT_FORMAT", PathInfo.FORMAT,
                        "WAIT_TIMEOUT", String.valueOf(args.timeout()),
                        "WAIT_DELAY", String.valueOf(args.delay()),
                        "WAIT_SLEEP", String.valueOf(args.sleep()),
                        "WAIT_CONNECT", String.valueOf(args.connectTimeout())))
                .withEnvironment(args.state() == State.DRAINED ? connections(args, host) : Map.of("WAIT_STATES", ""))
                .within(args.deadline());
        Result known = Result.OK
                .with("state", args.state().name().toLowerCase(Locale.ROOT))
                .with("port", args.port().map(Integer::longValue).orElse(null))
                .with("path", args.path().map(HostPath::text).orElse(null))
                .with("search_regex", args.searchRegex().orElse(null));
        return Outcome.of(new Change.RunCommand("wait for " + awaited(args), command, Effect.NONE))
                .reporting(known)
                .then(results -> conclude(known, results.get(0), args));
    }

    private static String awaited(Args args) {
        Optional<String> place = args.port()
                .map(port -> args.host() + ":" + port)
                .or(() -> args.path().map(HostPath::text));
        if (place.isEmpty()) {
            return args.timeout() + " seconds";
        }
        if (args.awaitsPresence()) {
            return args.search()
                            .map(regex -> "search string " + regex + " in ")
                            .orElse(args.path().isPresent() ? "file " : "")
                    + place.get();
        }
        return place.get()
                + (args.path().isPresent()
                        ? " to be absent"
                        : args.state() == State.DRAINED ? " to drain" : " to stop");
    }

    /** Perl's syntax is Python's but for {@code \Z}; and grep would take a line break for the start of another pattern. */
    private static String forGrep(String regex) {
        return "(?m)"
                + regex.replaceAll("(?<!\\\\)((?:\\\\\\\\)*)\\\\Z", "$1\\\\z").replace("\n", "\\n");
    }

    private static Map<String, String> connections(Args args, HostView host) {
        return Map.of(
                "WAIT_PORT_HEX", "%04X".formatted(args.port().orElseThrow()),
                "WAIT_LOCAL", addresses(List.of(args.host()), host),
                "WAIT_EXCLUDED", addresses(args.excludeHosts().orElse(List.of()), host),
                "WAIT_STATES",
                        args.activeConnectionStates().stream()
                                .map(state -> "0" + (TCP_STATES.indexOf(state) + 1))
                                .collect(Collectors.joining(" ")));
    }

    private static String addresses(List<String> names, HostView host) {
        return names.stream()
                .flatMap(name -> host.read(new SocketAddresses(name)).stream())
                .collect(Collectors.joining(" "));
    }

    private static Result conclude(Result known, CommandResult ran, Args args) {
        String[] lines = (ran.stdout() + "\n\n\n").split("\n", -1);
        if (!lines[0].matches("\\d{1,12}")) {
            return known.failing("cannot wait: " + ran.explanation());
        }
        Result result = known.with("elapsed", Long.parseLong(lines[0]));
        if (ran.exitCode() == TIMED_OUT) {
            String late = args.msg()
                    .orElse("Timeout when waiting for " + awaited(args)
                            + (awaited(args).matches(".* to (stop|be absent)") ? "." : ""));
            return result.with("msg", late).failing(late);
        }
        List<@Nullable String> groups = new ArrayList<>();
        Map<String, @Nullable String> named = new LinkedHashMap<>();
        if (lines[2].matches("\\d{1,4}")) {
            PythonRegex regex = PythonRegex.of("(?m)" + args.search().orElseThrow());
            byte[] window = Base64.getDecoder().decode(lines[3]);
            Matcher match = regex.matcher(new String(window, UTF_8));
            if (match.find(
                    new String(window, 0, Math.min(window.length, Integer.parseInt(lines[2])), UTF_8).length())) {
                IntStream.rangeClosed(1, match.groupCount()).forEach(number -> groups.add(match.group(number)));
                regex.groupNumbers().forEach((name, number) -> named.put(name, match.group(number)));
            }
        }
        return PathInfo.add(result, lines[1]).with("match_groups", groups).with("match_groupdict", named);
    }
}
