package org.woolyprovision.core.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.saved.Findings.Place;

/**
 * A guard whose scheduler is a folder. {@code a.job} holds the second at which a's job ends, {@code a.late} becomes that
 * job just before a is held, and {@code a.WORK} and its like are holds. With {@code refuse} there, holds fail.
 */
@Named("board_guard")
@Doc("Keeps its holds in a folder.")
public final class BoardGuard implements Guard<BoardGuard.Args> {
    public record Args(
            @Doc("The folder.") String board,
            @Doc("The host.") String host) {
        Path file(Object ending) {
            return Path.of(board, host + "." + ending);
        }
    }

    @Override
    public Map<String, List<Obstacle>> obstacles(Map<String, Args> hosts, Place<Args> place) {
        Map<String, List<Obstacle>> found = new HashMap<>();
        hosts.forEach((host, args) -> {
            try {
                Instant end = Instant.ofEpochSecond(Long.parseLong(Files.readString(args.file("job"))));
                found.put(host, List.of(new Obstacle("job", "a job runs on " + host, Optional.of(end))));
            } catch (IOException noJob) {
                found.remove(host);
            }
        });
        return found;
    }

    @Override
    public Held held(Map<String, Args> hosts, Place<Args> place) {
        Function<Hold, Set<String>> with = hold -> hosts.values().stream()
                .filter(args -> Files.exists(args.file(hold)))
                .map(Args::host)
                .collect(Collectors.toSet());
        long all = Stream.of(Path.of(place.args().board()).toFile().list())
                .filter(name -> name.endsWith(".WAIT"))
                .count();
        return new Held(
                with.apply(Hold.WORK),
                with.apply(Hold.WAIT),
                with.apply(Hold.FAILED),
                (int) all - with.apply(Hold.WAIT).size());
    }

    @Override
    public Command hold(Collection<Args> hosts, Hold why, Duration time, Place<Args> place) {
        return each(hosts, "[ ! -e refuse ] || exit 1; [ ! -e $h.late ] || mv $h.late $h.job; touch $h." + why, place);
    }

    @Override
    public Command release(Collection<Args> hosts, Hold why, Place<Args> place) {
        return each(hosts, "rm -f $h." + why, place);
    }

    private static Command each(Collection<Args> hosts, String script, Place<Args> place) {
        return Command.shell(
                        "for h; do " + script + "; done",
                        hosts.stream().map(Args::host).toList())
                .in(new HostPath(place.args().board()));
    }

    @Override
    public Args reversed(Args args) {
        return args;
    }
}
