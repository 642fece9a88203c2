package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.module.BoundCall;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.UnreachableException;

/** Puts questions and commands to the guards, about many hosts at once. Any of them may throw {@link TaskFailure}. */
record GuardCalls(Workers workers) {
    private static final int HOSTS_TRIED = 3;

    private record Call(GuardedHost guardedHost, BoundCall bound) {
        <T> T ask(Function<Guard.Place<Record>, T> question) {
            HostSession session = guardedHost.session();
            return session.exclusively(() -> question.apply(new Guard.Place<>(bound.arguments(), session.view())));
        }
    }

    Obstacles look(List<GuardedHost> guardedHosts) {
        Map<String, List<Guard.Obstacle>> all = new ConcurrentHashMap<>();
        int most = guardedHosts.stream()
                .mapToInt(guardedHost -> guardedHost.calls().size())
                .max()
                .orElse(0);
        for (int index = 0; index < most; index++) {
            for (List<Call> calls : byGuard(guardedHosts, index)) {
                Guard<Record> guard = calls.get(0).bound().guard();
                Map<String, List<Guard.Obstacle>> found =
                        onAny(calls, call -> call.ask(place -> guard.obstacles(arguments(calls), place)));
                workers.each(
                        calls,
                        call -> all.merge(
                                call.guardedHost().host(),
                                onHost(
                                        call,
                                        found.getOrDefault(call.guardedHost().host(), List.of())),
                                (first, second) -> Stream.concat(first.stream(), second.stream())
                                        .toList()));
            }
        }
        return new Obstacles(all);
    }

    // One host that does not answer must not keep the others from their turn.
    private static List<Guard.Obstacle> onHost(Call call, List<Guard.Obstacle> found) {
        try {
            return call.ask(own -> call.bound().guard().onHost(found, own));
        } catch (TaskFailure | UnreachableException e) {
            return List.of(
                    new Guard.Obstacle("", "What runs here cannot be told: " + e.getMessage(), Optional.empty()));
        }
    }

    Guard.Held held(List<GuardedHost> guardedHosts) {
        Set<String> working = new HashSet<>();
        Set<String> waiting = new HashSet<>();
        Set<String> failed = new HashSet<>();
        int others = 0;
        for (List<Call> calls : byGuard(guardedHosts, 0)) {
            Guard.Held held =
                    onAny(calls, call -> call.ask(place -> call.bound().guard().held(arguments(calls), place)));
            working.addAll(held.working());
            waiting.addAll(held.waiting());
            failed.addAll(held.failed());
            others = Math.max(others, held.othersWaiting());
        }
        return new Guard.Held(working, waiting, failed, others);
    }

    /** {@code neighbours} can be asked where the hosts themselves have been lost. */
    void hold(List<GuardedHost> guardedHosts, Guard.Hold why, Duration time, Collection<GuardedHost> neighbours) {
        command("hold", guardedHosts, neighbours, (guard, hosts, place) -> guard.hold(hosts, why, time, place));
    }

    void release(List<GuardedHost> guardedHosts, Guard.Hold why, Collection<GuardedHost> neighbours) {
        command("release", guardedHosts, neighbours, (guard, hosts, place) -> guard.release(hosts, why, place));
    }

    private interface Order {
        Command of(Guard<Record> guard, Collection<Record> hosts, Guard.Place<Record> place);
    }

    // A hold is no change to take back, so it is not journalled.
    private static void command(
            String verb, List<GuardedHost> guardedHosts, Collection<GuardedHost> neighbours, Order order) {
        for (List<Call> calls : byGuard(guardedHosts, 0)) {
            Guard<Record> guard = calls.get(0).bound().guard();
            Stream<Call> others = byGuard(neighbours, 0).stream()
                    .flatMap(List::stream)
                    .filter(call -> call.bound().guard().getClass() == guard.getClass()
                            && !guardedHosts.contains(call.guardedHost()));
            onAny(
                    Stream.concat(calls.stream().limit(HOSTS_TRIED - 1), others).toList(),
                    call -> call.ask(place -> {
                        Change command = new Change.RunCommand(
                                verb + " the hosts",
                                order.of(guard, arguments(calls).values(), place),
                                Change.Effect.NONE);
                        Performed performed = call.guardedHost()
                                .session()
                                .probe(call.guardedHost().origin(), List.of(command), Visibility.FULL);
                        if (performed.failure().isPresent()) {
                            throw performed.failure().get();
                        }
                        Result result = Outcome.of(command).conclude(performed.commands());
                        if (result.verdict() == Result.Verdict.FAILED) {
                            throw new TaskFailure(result.message());
                        }
                        return result;
                    }));
        }
    }

    private static <T> T onAny(List<Call> calls, Function<Call, T> work) {
        List<RuntimeException> faults = new ArrayList<>();
        for (Call call : calls.subList(0, Math.min(HOSTS_TRIED, calls.size()))) {
            try {
                return work.apply(call);
            } catch (TaskFailure | UnreachableException e) {
                faults.add(e);
            }
        }
        throw new TaskFailure(String.valueOf(faults.get(0).getMessage()), faults.get(0));
    }

    private static Collection<List<Call>> byGuard(Collection<GuardedHost> guardedHosts, int index) {
        return guardedHosts.stream()
                .filter(guardedHost -> index < guardedHost.calls().size())
                .map(guardedHost -> new Call(guardedHost, guardedHost.calls().get(index)))
                .collect(Collectors.groupingBy(
                        call -> call.bound().guard().getClass(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static Map<String, Record> arguments(List<Call> calls) {
        Map<String, Record> arguments = new LinkedHashMap<>();
        calls.forEach(
                call -> arguments.put(call.guardedHost().host(), call.bound().arguments()));
        return arguments;
    }
}
