package org.woolyprovision.engine.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.testing.LocalHost;

class ModuleCallTest {
    enum Colour {
        RED,
        DARK_BLUE
    }

    record Card(String model, @Default("1") int count) {}

    /** Reports the arguments that it was given. */
    @Named({"copy", "sample"})
    static final class Sample implements TaskModule<Sample.Args> {
        record Args(
                @Alias("dest") HostPath path,
                @FreeForm Optional<String> text,
                Optional<Boolean> flag,
                @Doc("How many.") @Default("3") int maxCount,
                Optional<Colour> colour,
                Optional<FileMode> mode,
                @Default("[]") List<String> names,
                Optional<Map<String, Long>> sizes,
                Optional<List<Card>> cards,
                Optional<List<HostPath>> others,
                Optional<SourceFile> file,
                Optional<RenderedTemplate> template,
                Optional<Evaluated> check) {
            Args {
                if (flag.isPresent() && colour.isPresent()) {
                    throw new IllegalArgumentException("give only one of flag and colour");
                }
            }
        }

        @Override
        public Outcome plan(Args args, HostView host) {
            if (args.maxCount() < 0) {
                throw new InputException("too few", "ask for more");
            }
            return Outcome.of(Result.OK.with("args", args));
        }
    }

    private static final ModuleRegistry REGISTRY = ModuleRegistry.of(new Sample());

    private static WrittenTask task(String arguments) {
        return WrittenTask.of(REGISTRY, "copy", arguments);
    }

    private static Sample.Args bind(String arguments, Map<String, ?> variables, Path... folders) {
        Outcome outcome = task(arguments).plan(new Variables(variables, new SearchPath(List.of(folders))), null);
        return (Sample.Args) outcome.known().values().get("args");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "conversions.txt", delimiterString = " => ", quoteCharacter = '`')
    void valuesAreConvertedAsAnsibleDoes(String argument, String expected) {
        assertThat(bind("path: /p, " + argument, Map.of("five", "5", "omit", Values.OMIT))
                        .toString())
                .contains(expected);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "refusals.txt", delimiterString = " => ", quoteCharacter = '`')
    void literalFaultsAreFoundAtLoad(String arguments, String expected) {
        assertThatThrownBy(() -> task(arguments))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void allFaultsOfATaskAreReportedTogetherAtTheirPlaces() {
        assertThatThrownBy(() -> task("nmaes: a, max_count: many")).hasMessage("""
                        task.yml:2:3: unknown argument "nmaes" for module "copy" (did you mean "names"?)
                        task.yml:3:20: bad argument "max_count" for module "copy": \
                        expected a whole number, not "many" (max_count: How many.)
                        task.yml:1:1: missing argument "path" for module "copy"\
                        """);
    }

    @Test
    void aMisspeltArgumentIsNotAlsoReportedMissing() {
        assertThatThrownBy(() -> task("pth: /p")).hasMessageNotContaining("missing");
    }

    @Test
    void aTemplatedValueIsCheckedWhenItIsBound() {
        assertThatThrownBy(() -> bind("path: /p, flag: '{{ v }}'", Map.of("v", "maybe")))
                .hasMessageStartingWith("task.yml:3:20: bad argument \"flag\"");
    }

    @Test
    void aModulesOwnComplaintGetsTheTasksPlace() {
        assertThatThrownBy(() -> bind("path: /p, max_count: -1", Map.of()))
                .hasMessageStartingWith("task.yml:1:1: too few");
    }

    @Test
    void textFromAVariableIsNeverEvaluated() {
        assertThat(bind("path: /p, check: v + 1", Map.of("v", 1L))
                        .check()
                        .orElseThrow()
                        .value()
                        .get())
                .hasToString("2");
        assertThatThrownBy(() -> bind("path: /p, check: '{{ v }}'", Map.of("v", "1 + 1")))
                .hasMessageContaining("without {{ }}");
    }

    @Test
    void aValueDecidedAtApplyStopsBindingButNotReadingAhead() {
        Scope scope = Scope.of(new AbstractMap<String, Object>() {
            @Override
            public Set<Entry<String, Object>> entrySet() {
                throw new UnknownValueException("not yet");
            }
        });
        ModuleCall call = task("path: '{{ later }}', others: [/a, /b, ~/c]").call();
        assertThat(call.knownPaths(scope)).containsExactly(new HostPath("/a"), new HostPath("/b"));
        assertThatThrownBy(() -> call.bind(scope, new SearchPath(List.of()))).isInstanceOf(UnknownValueException.class);
    }

    @Test
    void homesAndVariablesInPathsAreFilledInOnTheHost() {
        try (LocalHost host = new LocalHost()) {
            Outcome outcome =
                    host.plan(task("path: ~root/a, others: ['${HOME}/b', ~/c, /$NO_SUCH_NAME]"), Variables.NONE);
            Sample.Args args = (Sample.Args) outcome.known().values().get("args");
            HostPath home = new HostPath(System.getenv("HOME"));
            assertThat(args.path()).hasToString("/root/a");
            assertThat(args.others())
                    .contains(List.of(home.resolve("b"), home.resolve("c"), new HostPath("/$NO_SUCH_NAME")));
        }
    }

    @Test
    void sourcesAreFoundFolderByFolderAlsoInAJar(@TempDir Path folder) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("a.jar"), Map.of("create", "true"))) {
            Path role = Files.createDirectories(jar.getPath("/role/templates")).getParent();
            Files.writeString(role.resolve("templates/t.j2"), "{{ v }} from the role");
            Files.writeString(role.resolve("t.j2"), "too late");
            Files.writeString(Files.createDirectory(folder.resolve("files")).resolve("f"), "");
            Sample.Args args = bind("path: /p, template: t.j2, file: f", Map.of("v", "x"), role, folder);
            assertThat(args.template().orElseThrow().text()).isEqualTo("x from the role");
            assertThat(args.file().orElseThrow().path()).isEqualTo(folder.resolve("files/f"));
        }
    }

    @Test
    void aMissingSourceListsWhereItWasLookedFor(@TempDir Path folder) {
        assertThatThrownBy(() -> bind("path: /p, file: f", Map.of(), folder))
                .isInstanceOf(MissingSourceException.class)
                .hasMessageStartingWith("task.yml:3:20")
                .hasMessageContaining(folder.resolve("files/f") + ", " + folder.resolve("f"));
    }

    @Test
    void onlyAnsiblesOwnNamesTakeItsPrefixes() {
        assertThat(List.of("sample", "ansible.builtin.copy", "ansible.legacy.copy", "wooly.provision.sample"))
                .allMatch(name -> REGISTRY.find(name).isPresent());
        assertThat(REGISTRY.find("ansible.builtin.sample")).isEmpty();
        assertThatThrownBy(() -> ModuleRegistry.of(new Sample(), new Sample())).hasMessageContaining("two modules");
    }

    @Test
    void theManualComesFromTheRecord() {
        ModuleSpec spec = REGISTRY.all().get(0);
        assertThat(spec.freeForm()).contains("text");
        assertThat(spec.arguments())
                .contains(new ArgumentDescription(
                        "max_count", List.of(), "How many.", "whole number", List.of(), false, Optional.of("3")));
    }
}
