package org.woolyprovision.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.testing.Applied;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;
import org.woolyprovision.engine.yaml.Yaml;

/**
 * Runs each module's table, {@code NAME.yml}, on this machine. A case has a {@link Scene} {@code before} under {@code
 * root} and a {@code local} one for sources, the task's {@code args}, and what to expect: the scene {@code after} if it
 * changes, part of the {@code result}, that a command {@code runs}, or that it {@code fails} with some words. Each case
 * holds for ansible-core 2.19 too, unless it says how it is {@code unlike_ansible}.
 */
@Tag("slow")
class ModuleTablesTest {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();

    @TempDir
    Path folder;

    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String module : REGISTRY.names()) {
            try (InputStream table = ModuleTablesTest.class.getResourceAsStream(module + ".yml")) {
                Object rows = table == null
                        ? List.of()
                        : Yaml.value(new String(table.readAllBytes(), UTF_8), module + ".yml");
                ((List<?>) rows)
                        .forEach(row ->
                                cases.add(Arguments.of(module, named((String) ((Map<?, ?>) row).get("name"), row))));
            }
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("cases")
    void aModuleDoesWhatItsTableSays(String module, Map<String, Object> row) throws IOException {
        Map<String, String> before = scene(row, "before", Map.of());
        Path root = Scene.create(folder.resolve("root"), before);
        Path local = Scene.create(folder.resolve("local"), scene(row, "local", Map.of()));
        Variables variables =
                new Variables(Map.of("root", root.toString(), "omit", Values.OMIT), new SearchPath(List.of(local)));
        Result result;
        try (LocalHost host = new LocalHost()) {
            WrittenTask task = WrittenTask.of(REGISTRY, module, (Map<?, ?>) row.get("args"));
            boolean converges = row.containsKey("after") && !row.containsKey("runs");
            // Edits to the text of one plain file differ only in their bytes, which need no journal to be checked.
            boolean onlyText = module.endsWith("infile") && before.keySet().equals(Set.of("f"));
            if (converges && !onlyText) {
                ModuleContract.check(root, task, variables);
            }
            Applied applied = host.apply(task, variables);
            result = applied.result();
            if (converges && onlyText) {
                assertThat(host.plan(task, variables).changes())
                        .as("planning again")
                        .isEmpty();
            }
            if (!row.containsKey("fails")) {
                assertThat(applied.changed())
                        .as("changed")
                        .isEqualTo(row.containsKey("after") || row.containsKey("runs"));
            }
        } catch (InputException | TaskFailure e) {
            result = Result.OK.failing(e.getMessage());
        }

        assertThat(result.verdict() == Result.Verdict.FAILED)
                .as("failed: %s", result.message())
                .isEqualTo(row.containsKey("fails"));
        assertThat(result.message()).contains((String) row.getOrDefault("fails", ""));
        requirePart(result.values(), row.getOrDefault("result", Map.of()));
        Map<String, String> after = scene(row, "after", before);
        assertThat(Scene.read(root, after)).isEqualTo(after);
    }

    @SuppressWarnings("unchecked")
    private static Map<String, String> scene(Map<String, Object> row, String key, Map<String, String> otherwise) {
        return (Map<String, String>) row.getOrDefault(key, otherwise);
    }

    private static void requirePart(Object actual, Object expected) {
        if (expected instanceof Map<?, ?> part && actual instanceof Map<?, ?> whole) {
            assertThat(List.<Object>copyOf(whole.keySet())).containsAll(part.keySet());
            part.forEach((key, value) -> requirePart(whole.get(key), value));
        } else {
            assertThat(actual).isEqualTo(expected);
        }
    }
}
