package org.woolyprovision.core.command;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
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

    enum State {
        STARTED,
        PRESENT,
        STOPPED,
        ABSENT
    }

    record Args(
            @Doc("The TCP port; the host needs `bash` or `nc` to try it.")
            Optional<Integer> port,

            @Doc("Whose port, as seen from the host.") @Default("127.0.0.1")
            String host,

            @Doc("The path, in place of `port`.") Optional<HostPath> path,
            @Doc("What to wait for.") @Default("started") State state,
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
            if (port.filter(number -> number < 1 || number > 65535).isPresent()) {
                throw new IllegalArgumentException("a port lies between 1 and 65535");
            }
            if (timeout < 0 || delay < 0 || sleep < 0 || connectTimeout < 1) {
                throw new IllegalArgumentException("no time may be negative, and \"connect_timeout\" is at least 1");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        boolean there = args.state() == State.STARTED || args.state() == State.PRESENT;
        String awaited = args.port()
                .map(port -> args.host() + ":" + port + (there ? "" : " to stop"))
                .or(() -> args.path().map(path -> there ? "file " + path : path + " to be absent"))
                .orElse(args.timeout() + " seconds");
        Command command = Command.script(WaitFor.class, "wait-for.sh")
                .withEnvironment(Map.of(
                        "WAIT_PATH", args.path().map(HostPath::text).orElse(""),
                        "WAIT_HOST", args.host(),
                        "WAIT_PORT", args.port().map(String::valueOf).orElse(""),
                        "WAIT_UNTIL", there ? "there" : "gone",
                        "WAIT_TIMEOUT", String.valueOf(args.timeout()),
                        "WAIT_DELAY", String.valueOf(args.delay()),
                        "WAIT_SLEEP", String.valueOf(args.sleep()),
                        "WAIT_CONNECT", String.valueOf(args.connectTimeout())))
                .within(Duration.ZERO);
        Result known = Result.OK
                .with("state", args.state().name().toLowerCase(Locale.ROOT))
                .with("port", args.port().map(Integer::longValue).orElse(null))
                .with("path", args.path().map(HostPath::text).orElse(null));
        String late = args.msg().orElse("Timeout when waiting for " + awaited);
        return Outcome.of(new Change.RunCommand("wait for " + awaited, command, Change.Effect.NONE))
                .reporting(known)
                .then(results -> conclude(known, results.get(0), late));
    }

    private static Result conclude(Result known, CommandResult ran, String late) {
        String seconds = ran.stdout().strip();
        if (!seconds.matches("\\d{1,12}")) {
            return known.failing("cannot wait: " + ran.explanation());
        }
        Result result = known.with("elapsed", Long.parseLong(seconds));
        return ran.exitCode() == TIMED_OUT ? result.with("msg", late).failing(late) : result;
    }
}
