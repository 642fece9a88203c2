package org.woolyprovision.engine.drift;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Keeps findings from raising an alarm for a while.
 *
 * @param finding a finding's id; without one, every finding of {@code hosts}
 * @param hosts their names; without any, every host
 * @param until the last day on which it holds
 * @param reason empty if none was given
 */
public record Silence(Optional<String> finding, List<String> hosts, LocalDate until, String reason) {

    /** Whatever the date. */
    public boolean covers(Finding other) {
        return finding.map(other.id()::equals).orElse(true) && (hosts.isEmpty() || hosts.contains(other.host()));
    }
}
