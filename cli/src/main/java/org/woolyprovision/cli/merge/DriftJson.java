package org.woolyprovision.cli.merge;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.engine.drift.Silence;

/** An object of the JSON that {@code drift} writes. Anything that does not fit is an {@link IllegalArgumentException}. */
record DriftJson(Map<?, ?> fields) {

    static DriftJson of(@Nullable Object value) {
        return new DriftJson(as(Map.class, value, "an object"));
    }

    Optional<DriftJson> object(String name) {
        return Optional.ofNullable(fields.get(name)).map(DriftJson::of);
    }

    List<DriftJson> objects(String name) {
        return list(name).stream().map(DriftJson::of).toList();
    }

    String text(String name) {
        return as(String.class, fields.get(name), name);
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(fields.get(name)).map(value -> text(name));
    }

    List<String> texts(String name) {
        return list(name).stream().map(item -> as(String.class, item, name)).toList();
    }

    double number(String name) {
        return as(Number.class, fields.get(name), name).doubleValue();
    }

    DriftReport report() {
        return new DriftReport(
                text("run_id"),
                text("playbook"),
                Instant.parse(text("started")),
                Duration.ofMillis(Math.round(number("duration_seconds") * 1000)),
                optional("stopped"),
                objects("hosts").stream().map(DriftJson::host).toList(),
                objects("findings").stream().flatMap(DriftJson::findings).toList(),
                objects("silences").stream().map(DriftJson::silence).toList(),
                objects("expired_silences").stream().map(DriftJson::silence).toList());
    }

    private CheckedHost host() {
        return new CheckedHost(
                text("name"),
                word(CheckedHost.State.class, "state"),
                optional("note").orElse(""),
                texts("areas"));
    }

    private Stream<Finding> findings() {
        return objects("hosts").stream()
                .map(host -> new Finding(
                        text("id"),
                        host.text("name"),
                        text("play"),
                        optional("role"),
                        text("task"),
                        text("subject"),
                        word(Cause.class, "cause"),
                        word(Severity.class, "severity"),
                        text("message"),
                        texts("details"),
                        optional("diff").orElse(""),
                        host.optional("changed_at").map(Instant::parse),
                        host.optional("written_at").map(Instant::parse),
                        optional("silenced_until").map(LocalDate::parse)));
    }

    private Silence silence() {
        return new Silence(
                optional("finding"),
                texts("hosts"),
                LocalDate.parse(text("until")),
                optional("reason").orElse(""));
    }

    private <E extends Enum<E>> E word(Class<E> type, String name) {
        return Enum.valueOf(type, text(name).toUpperCase(Locale.ROOT));
    }

    private List<?> list(String name) {
        return as(List.class, fields.get(name), name);
    }

    private static <T> T as(Class<T> type, @Nullable Object value, String name) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(name + " is missing, or of another type");
        }
        return type.cast(value);
    }
}
