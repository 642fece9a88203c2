package org.woolyprovision.slurm.guard;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.slurm.host.SlurmHost;

/** A guard that holds Slurm nodes in a {@link Reservation}, and finds their jobs by an {@link Exposure}. */
public interface ReservingGuard<A extends Record> extends Guard<A> {
    Exposure exposure(A args);

    SlurmHost slurm(Place<A> place);

    @Override
    default Map<String, List<Obstacle>> obstacles(Map<String, A> hosts, Place<A> place) {
        Map<String, Exposure> exposures = new LinkedHashMap<>();
        hosts.forEach((host, args) -> exposures.put(host, exposure(args)));
        return Exposure.obstacles(exposures, slurm(place), place.host());
    }

    @Override
    default Held held(Map<String, A> hosts, Place<A> place) {
        Map<Reservation, Set<String>> all = place.host().read(Reservation.all(slurm(place)));
        Function<Reservation, Set<String>> among = reservation -> hosts.entrySet().stream()
                .filter(host -> all.getOrDefault(reservation, Set.of())
                        .contains(exposure(host.getValue()).node()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Set<String> others = new HashSet<>(all.getOrDefault(Reservation.WAIT, Set.of()));
        nodes(hosts.values()).forEach(others::remove);
        return new Held(
                among.apply(Reservation.WORK),
                among.apply(Reservation.WAIT),
                among.apply(Reservation.FAILED),
                others.size());
    }

    @Override
    default Command hold(Collection<A> hosts, Hold why, Duration time, Place<A> place) {
        return reservation(why).adding(slurm(place), nodes(hosts), time);
    }

    @Override
    default Command release(Collection<A> hosts, Hold why, Place<A> place) {
        return reservation(why).removing(slurm(place), nodes(hosts));
    }

    private List<String> nodes(Collection<A> hosts) {
        return hosts.stream().map(args -> exposure(args).node()).toList();
    }

    private static Reservation reservation(Hold why) {
        return switch (why) {
            case WORK -> Reservation.WORK;
            case WAIT -> Reservation.WAIT;
            case FAILED -> Reservation.FAILED;
        };
    }
}
