package org.woolyprovision.engine.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.engine.saved.Findings.Planned;
import org.woolyprovision.engine.saved.Findings.StepOn;

/** What a plan file keeps under its key, as tables of text. The seal vouches for it before it is read. */
record SealedPart(List<String> extraVariables, Inputs inputs, Findings findings) {
    /** The length of a plan should not tell the length of a password. */
    private static final int BLOCK = 1024;

    byte[] toBytes() {
        Map<String, Object> tables = Map.of(
                "extra_variables", List.of(extraVariables),
                "inputs", table(inputs.digests(), Stream::of),
                "changes",
                        findings.changes().stream()
                                .map(change -> row(Stream.of(
                                        change.step(), change.host(), change.target(), change.path(), change.digest())))
                                .toList(),
                "open", table(findings.open(), (on, why) -> Stream.of(on.step(), on.host(), why.name())),
                "state", table(findings.state(), (at, digest) -> Stream.of(at.host(), at.path(), at.aspect(), digest)),
                "unreachable",
                        table(findings.unreachable(), (host, steps) -> Stream.concat(Stream.of(host), steps.stream())),
                "deferred", List.of(List.copyOf(findings.deferred())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(Json.write(tables).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.copyOf(bytes.toByteArray(), (bytes.size() / BLOCK + 1) * BLOCK);
    }

    static SealedPart from(byte[] bytes) {
        Map<?, ?> tables;
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            tables = (Map<?, ?>) Objects.requireNonNull(Json.read(new String(in.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        SortedMap<String, String> inputs = new TreeMap<>();
        rows(tables, "inputs").forEach(row -> inputs.put(row.get(0), row.get(1)));
        return new SealedPart(rows(tables, "extra_variables").get(0), new Inputs(inputs), findings(tables));
    }

    private static Findings findings(Map<?, ?> tables) {
        Map<StepOn, Leeway> open = new HashMap<>();
        for (List<String> row : rows(tables, "open")) {
            open.put(new StepOn(Integer.parseInt(row.get(0)), row.get(1)), Leeway.valueOf(row.get(2)));
        }
        Map<Place, String> state = new HashMap<>();
        for (List<String> row : rows(tables, "state")) {
            state.put(new Place(row.get(0), row.get(1), row.get(2)), row.get(3));
        }
        Map<String, Set<Integer>> unreachable = new HashMap<>();
        for (List<String> row : rows(tables, "unreachable")) {
            unreachable.put(
                    row.get(0), row.stream().skip(1).map(Integer::valueOf).collect(Collectors.toSet()));
        }
        List<Planned> changes = rows(tables, "changes").stream()
                .map(row -> new Planned(Integer.parseInt(row.get(0)), row.get(1), row.get(2), row.get(3), row.get(4)))
                .toList();
        return new Findings(
                changes,
                open,
                state,
                unreachable,
                Set.copyOf(rows(tables, "deferred").get(0)));
    }

    private static <K, V> List<List<String>> table(Map<K, V> map, BiFunction<K, V, Stream<?>> cells) {
        return map.entrySet().stream()
                .map(entry -> row(cells.apply(entry.getKey(), entry.getValue())))
                .toList();
    }

    private static List<String> row(Stream<?> cells) {
        return cells.map(String::valueOf).toList();
    }

    private static List<List<String>> rows(Map<?, ?> tables, String name) {
        return ((List<?>) Objects.requireNonNull(tables.get(name)))
                .stream().map(row -> row(((List<?>) row).stream())).toList();
    }
}
